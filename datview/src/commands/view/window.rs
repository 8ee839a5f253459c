//! The event loop. It draws a frame only when something has changed.

use super::workbench::Workbench;
use acdream_engine::cli;
use acdream_engine::viewer::{Backdrop, Display, Health, Recovery, Screen};
use anyhow::Context;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

/// The overlay and signals are looked at this often.
const POLL_EVERY: Duration = Duration::from_millis(100);

/// The interface wants a frame at this time. Any thread may say so.
struct Repaint(Instant);

struct Window {
    workbench: Workbench,
    size: [u32; 2],
    screen: Option<Screen>,
    recovery: Recovery,
    proxy: EventLoopProxy<Repaint>,
    next_frame: Option<Instant>,
    next_poll: Instant,
    is_stopping: Arc<AtomicBool>,
    outcome: anyhow::Result<()>,
}

pub(super) fn open(workbench: Workbench, size: [u32; 2]) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().ok();
    let event_loop = event_loop.context("there is no display to open a window on; `render` and `browse` need none")?;
    let is_stopping = Arc::default();
    cli::stop_on_signals(&is_stopping).context("cannot listen for Ctrl+C")?;
    let mut window = Window {
        workbench,
        size,
        screen: None,
        recovery: Recovery::default(),
        proxy: event_loop.create_proxy(),
        next_frame: Some(Instant::now()),
        next_poll: Instant::now(),
        is_stopping,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut window)?;
    window.outcome
}

fn forward_repaints(screen: &Screen, proxy: EventLoopProxy<Repaint>) {
    screen.context().set_request_repaint_callback(move |request| {
        if let Some(time) = Instant::now().checked_add(request.delay) {
            _ = proxy.send_event(Repaint(time));
        }
    });
}

impl Window {
    /// Returns whether a frame was shown. A device that has failed is replaced first.
    fn draw(&mut self) -> anyhow::Result<bool> {
        let Some(screen) = &mut self.screen else { return Ok(false) };
        match self.recovery.check(screen, Instant::now())? {
            Health::Waiting => return Ok(false),
            Health::Reopened(notice) => {
                tracing::warn!("{notice}");
                forward_repaints(screen, self.proxy.clone());
                self.workbench.viewer.forget_pictures();
            }
            Health::Working => {}
        }
        Ok(screen.present(Backdrop::default(), |ui| self.workbench.viewer.show(ui)))
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.screen = None;
        self.outcome = outcome;
        event_loop.exit();
    }

    fn draw_by(&mut self, time: Instant) {
        self.next_frame = Some(self.next_frame.map_or(time, |planned| planned.min(time)));
    }
}

impl ApplicationHandler<Repaint> for Window {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() {
            return;
        }
        match Screen::open(event_loop, "datview", self.size) {
            Ok(screen) => {
                forward_repaints(&screen, self.proxy.clone());
                self.screen = Some(screen);
            }
            Err(error) => self.stop(event_loop, Err(error)),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, Repaint(time): Repaint) {
        self.draw_by(time);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => self.stop(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match self.draw() {
                Ok(true) => {}
                Ok(false) => self.draw_by(Instant::now() + POLL_EVERY),
                Err(error) => self.stop(event_loop, Err(error)),
            },
            _ => {
                if screen.input.on_window_event(&screen.window, &event).repaint {
                    screen.window.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        if self.is_stopping.load(Ordering::Relaxed) {
            return self.stop(event_loop, Ok(()));
        }
        let now = Instant::now();
        if now >= self.next_poll {
            self.next_poll = now + POLL_EVERY;
            if self.workbench.follow_overlay() {
                screen.window.request_redraw();
            }
        }
        if self.next_frame.take_if(|planned| *planned <= now).is_some() {
            screen.window.request_redraw();
        }
        let wake = self.next_frame.map_or(self.next_poll, |planned| planned.min(self.next_poll));
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }
}
