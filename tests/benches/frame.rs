//! The time of a frame in the sandbox's town, at full quality, with a crowd in view.

use acdream_engine::render::{Camera, Gpu, Quality, Renderer, Scene};
use acdream_engine::space::{Frame, Position};
use acdream_engine::world::Figure;
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::{Vec2, Vec3};
use std::time::Instant;

const CROWD: usize = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let sight = world.players[player].game.world().sight().ok_or("no player")?;
    let own = sight.figures.iter().find(|figure| figure.guid == sight.player).ok_or("no figure")?;
    let beside = |offset: Vec3| Position { frame: Frame::at(sight.position.frame.origin + offset), ..sight.position };
    let place = |index: usize| Vec3::new((index % 20) as f32 - 10.0, (index / 20) as f32, 0.0);
    let crowd: Vec<Figure> = (0..CROWD).map(|index| Figure { position: beside(place(index)), ..own.clone() }).collect();

    let gpu = Gpu::headless()?;
    let frames = if gpu.is_software() { 5 } else { 1000 };
    println!("{}", gpu.adapter.get_info().name);
    let mut renderer = Renderer::new(&gpu, sandbox_blocks().assets().clone(), Renderer::IMAGE_FORMAT, Quality::FULL)?;
    let scene = |frame: usize| {
        let around = Vec2::from_angle(std::f32::consts::TAU * frame as f32 / frames as f32) * 14.0;
        Scene::around(Camera::new(&beside(around.extend(4.0)), sight.position.frame.origin + Vec3::Z), &crowd)
    };
    let start = Instant::now();
    renderer.load(&scene(0));
    println!("loading 17 by 17 landblocks: {:.0} ms", start.elapsed().as_secs_f64() * 1e3);

    for size in [[1920, 1080], [3840, 2160]] {
        let mut times = Vec::new();
        gpu.picture(size, |target, _| {
            for frame in 0..frames {
                let (start, mut encoder) = (Instant::now(), gpu.device.create_command_encoder(&Default::default()));
                renderer.draw(&scene(frame), target, &mut encoder);
                gpu.queue.submit([encoder.finish()]);
                gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("a working device");
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        })?;
        times.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!(
            "{size:?}: {median:.2} ms a frame, {slow:.2} at the 99th percentile, {} draw calls",
            renderer.draw_calls()
        );
    }
    Ok(())
}
