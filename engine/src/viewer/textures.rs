//! Flat pictures in the interface.

use egui::{Color32, ColorImage, Rect, TextureHandle, Ui, pos2};
use image::RgbaImage;

/// The texture coordinates of all of a picture.
pub const WHOLE_PICTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Gives egui a picture, which is shrunk if the device could not hold it.
pub fn texture_of(context: &egui::Context, image: &RgbaImage, options: egui::TextureOptions) -> TextureHandle {
    let most = context.input(|input| input.max_texture_side) as u32;
    let excess = image.width().max(image.height()).div_ceil(most);
    if excess > 1 || image.is_empty() {
        let [width, height] = [image.width(), image.height()].map(|side| (side / excess.max(1)).max(1));
        return texture_of(context, &image::imageops::thumbnail(image, width, height), options);
    }
    let size = [image.width() as usize, image.height() as usize];
    context.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, image), options)
}

/// Paints a picture as large as fits in the middle of a rectangle.
pub(super) fn paint_within(ui: &Ui, picture: &TextureHandle, area: Rect) {
    let size = picture.resolution_vec2() * (area.size() / picture.resolution_vec2()).min_elem();
    ui.painter().image(picture.id(), Rect::from_center_size(area.center(), size), WHOLE_PICTURE, Color32::WHITE);
}
