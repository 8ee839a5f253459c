//! The event loop: hands the window's events to the interface, and asks for frames.

use crate::{app::App, input::Key, settings::Bounded};
use acdream_engine::{cli, viewer::Screen};
use anyhow::Context;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::{keyboard::PhysicalKey, window::WindowId};

/// A window that shows nothing polls the session this often.
const IDLE_WAIT: Duration = Duration::from_millis(50);

pub(crate) fn open(app: App) -> anyhow::Result<()> {
    let event_loop =
        EventLoop::new().ok().context("there is no display to open a window on; --screenshot needs none")?;
    let is_stopping = Arc::default();
    cli::stop_on_signals(&is_stopping).context("cannot listen for Ctrl+C")?;
    let mut window =
        Window { app, is_stopping, screen: None, is_showing: true, last_frame: Instant::now(), outcome: Ok(()) };
    event_loop.run_app(&mut window)?;
    window.outcome
}

struct Window {
    app: App,
    /// A signal sets this, which does as closing the window does.
    is_stopping: Arc<AtomicBool>,
    screen: Option<Screen>,
    is_showing: bool,
    last_frame: Instant,
    outcome: anyhow::Result<()>,
}

impl Window {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.app.save();
        self.app.play = None;
        self.screen = None;
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let graphics = &self.app.settings.graphics;
            let size = self.app.options.size.unwrap_or([graphics.width.0, graphics.height.0]);
            let screen = Screen::open(event_loop, "acdream", size);
            if let Err(error) = screen.map(|screen| self.screen = Some(screen)).and_then(|()| self.app.begin()) {
                self.stop(event_loop, Err(error));
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        let app = &mut self.app;
        let mut is_for_egui = true;
        match (&event, &mut app.play) {
            (WindowEvent::RedrawRequested, _) => {
                self.last_frame = Instant::now();
                match app.draw(screen) {
                    Ok(is_showing) => self.is_showing = is_showing,
                    Err(error) => self.stop(event_loop, Err(error)),
                }
                return;
            }
            (WindowEvent::CloseRequested, _) => app.quit(),
            (WindowEvent::Focused(false), Some(play)) => play.presenter.interface.lose_focus(),
            (WindowEvent::Resized(size), _)
                if app.options.size.is_none() && screen.is_plain_window() && size.width > 0 =>
            {
                let size = size.to_logical::<f32>(screen.window.scale_factor());
                let graphics = &mut app.settings.graphics;
                graphics.width = Bounded::clamped(size.width.round());
                graphics.height = Bounded::clamped(size.height.round());
            }
            (
                &WindowEvent::KeyboardInput {
                    event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                    is_synthetic,
                    ..
                },
                Some(play),
            ) => {
                // A synthetic press is of a key that was down when the window gained the keyboard, as in Alt+Tab.
                let is_stale = is_synthetic && state.is_pressed();
                is_for_egui = !is_stale && play.key(screen.context(), &mut app.settings, key, state.is_pressed());
            }
            (&WindowEvent::MouseInput { button, state, .. }, Some(play)) => {
                if let Some(key) = Key::of_mouse(button) {
                    play.presenter.interface.key(screen.context(), &mut app.settings, key, state.is_pressed());
                    is_for_egui = false;
                }
            }
            _ => {}
        }
        if is_for_egui {
            // The response asks for a repaint, which happens every frame anyway.
            let _ = screen.input.on_window_event(&screen.window, &event);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(screen), DeviceEvent::MouseMotion { delta }) = (&mut self.screen, event) {
            screen.input.on_mouse_motion(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        if self.is_stopping.swap(false, Ordering::Relaxed) && !self.app.is_quitting {
            self.app.quit();
        }
        if let Some(outcome) = self.app.poll_events() {
            self.stop(event_loop, outcome);
            return;
        }
        if self.app.play.as_mut().is_some_and(|play| play.presenter.interface.take_alert()) {
            screen.window.request_user_attention(Some(winit::window::UserAttentionType::Informational));
        }
        if self.is_showing || self.last_frame.elapsed() >= IDLE_WAIT {
            screen.window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::wait_duration(IDLE_WAIT));
    }
}
