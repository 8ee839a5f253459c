use super::workbench::Workbench;
use crate::arguments::{Action, Arguments};
use crate::source::Source;
use acdream_engine::dat::{DatKind, DataId, FileChange, Overlay, OverlayFolder, OverlayWatcher};
use acdream_engine::render::{Gpu, Renderer};
use acdream_engine::viewer::{Backdrop, Canvas, theme};
use clap::Parser;
use egui_kittest::{Harness, kittest::Queryable};

fn workbench(line: &str, watcher: Option<OverlayWatcher>) -> anyhow::Result<Workbench> {
    let Action::View(arguments) = Arguments::parse_from(format!("datview {line}").split(' ')).action else { panic!() };
    Workbench::new(&Source::open(None, None, None)?, &arguments, watcher)
}

fn window(workbench: Workbench) -> Harness<'static, Workbench> {
    let builder = Harness::builder().with_size([1280.0, 800.0]).with_context_setup(theme::install);
    builder.build_ui_state(|ui, workbench: &mut Workbench| workbench.viewer.show(ui), workbench)
}

#[track_caller]
fn click(window: &mut Harness<'_, Workbench>, label: &str) {
    window.get_all_by_label(label).next().unwrap().click();
    window.run_steps(3);
}

fn shows(window: &Harness<'_, Workbench>, words: &str) -> bool {
    window.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_search_narrows_the_grid_a_click_on_a_part_gives_its_record_and_back_returns() {
    let window = &mut window(workbench("view", None).unwrap());
    assert!(shows(window, "0x02000010"));
    click(window, "Search");
    window.get_by_label("Search").type_text("0016");
    window.run_steps(3);
    assert!(shows(window, "1 found") && !shows(window, "0x02000010"));
    click(window, "0x02000016");
    assert!(shows(window, "Setup 0x02000016") && !shows(window, "GfxObj 0x0100010F"));
    click(window, "Picture");
    assert!(shows(window, "part 0") && shows(window, "vertex_array"));
    click(window, "Open GfxObj 0x0100010F");
    assert!(!shows(window, "Setup 0x02000016"));
    click(window, "Back");
    assert!(shows(window, "Setup 0x02000016"));
}

#[test]
fn what_is_chosen_in_the_menus_is_copied_as_a_command_that_render_takes() {
    let window = &mut window(workbench("view 10000102 --motion Wave --camera left", None).unwrap());
    for label in ["Choose the palette", "Purple", "part frames", "Pause"] {
        click(window, label);
    }
    window.get_by_label("Copy command").click();
    window.step();
    let [egui::OutputCommand::CopyText(command)] = &window.output().platform_output.commands[..] else { panic!() };
    let start =
        "datview render 0x10000102 --motion \"Wave\" --palette-template Purple --show frames --camera 270,0 --time";
    assert!(command.starts_with(start), "{command}");
    assert!(Arguments::try_parse_from(command.split(' ')).is_ok());
}

#[test]
fn a_choice_that_does_not_fit_is_refused_before_a_window_opens() {
    let refusal = |line: &str| workbench(line, None).err().unwrap().to_string();
    assert!(refusal("view 02000016 --clothing 10000102").contains("no fit for 0x02000016; it has 0x02000001"));
    assert!(refusal("view --motion Wave").contains("name the record"));
}

#[test]
fn the_picture_is_drawn_in_the_window_and_follows_the_overlay() {
    let folder = tempfile::tempdir().unwrap();
    let overlay = OverlayFolder::new(folder.path());
    let mut workbench = workbench("view 02000016", Some(OverlayWatcher::new(overlay.clone()))).unwrap();
    let mut canvas = Canvas::new(Gpu::headless().unwrap(), Renderer::IMAGE_FORMAT, 0);
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = canvas.gpu.device.create_texture(&Gpu::describe_texture([900, 300], Renderer::IMAGE_FORMAT, usage));
    // Draws until nothing more is being loaded, and gives the pixel in the middle of the picture.
    let mut middle = |workbench: &mut Workbench| {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(900.0, 300.0)));
        loop {
            let input = egui::RawInput { screen_rect, ..Default::default() };
            canvas.draw(&target, 1.0, Backdrop::default(), input, |ui| workbench.viewer.show(ui));
            let picture = canvas.gpu.read_back(&target).unwrap();
            if !canvas.context.has_requested_repaint() {
                return picture.get_pixel(462, 137).0;
            }
        }
    };
    let [red, _, blue, _] = middle(&mut workbench);
    assert!(red > blue && !workbench.follow_overlay(), "the barrel is brown");

    let mut changes = Overlay::default();
    changes.insert(DatKind::Portal, DataId(0x0200_0016), FileChange::Removed).unwrap();
    overlay.add(&changes).unwrap();
    assert!(workbench.follow_overlay());
    assert_eq!(middle(&mut workbench), theme::INSET.to_array());
}
