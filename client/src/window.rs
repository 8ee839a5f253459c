//! The event loop: hands the window's events to the interface, and asks for frames.

use crate::app::{App, TITLE};
use crate::input::Key;
use crate::settings::{Bounded, Graphics};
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

/// The least time from one frame to the next. Clients in the background leave the machine to the one that is played.
fn frame_interval(graphics: &Graphics, is_showing: bool, has_focus: bool) -> Duration {
    let capped = if has_focus { Duration::ZERO } else { Duration::from_secs(1) / graphics.background_fps.0 };
    if is_showing { capped } else { capped.max(IDLE_WAIT) }
}

/// Notes the window's size for the next start. A maximised window keeps the size that it will go back to.
fn remember_size(graphics: &mut Graphics, screen: &Screen) {
    let size = screen.window.inner_size().to_logical::<f32>(screen.window.scale_factor());
    if graphics.fullscreen || size.width == 0.0 || screen.window.is_minimized() == Some(true) {
        return;
    }
    graphics.maximized = screen.window.is_maximized();
    if screen.is_plain_window() {
        graphics.width = Bounded::clamped(size.width.round());
        graphics.height = Bounded::clamped(size.height.round());
    }
}

pub(crate) fn open(app: App) -> anyhow::Result<()> {
    let event_loop =
        EventLoop::new().ok().context("there is no display to open a window on; --screenshot needs none")?;
    let is_stopping = Arc::default();
    cli::stop_on_signals(&is_stopping).context("cannot listen for Ctrl+C")?;
    let mut window = Window {
        app,
        is_stopping,
        screen: None,
        is_showing: true,
        has_focus: true,
        last_frame: Instant::now(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut window)?;
    window.outcome
}

struct Window {
    app: App,
    /// A signal sets this, which does as closing the window does.
    is_stopping: Arc<AtomicBool>,
    screen: Option<Screen>,
    is_showing: bool,
    has_focus: bool,
    last_frame: Instant,
    outcome: anyhow::Result<()>,
}

impl Window {
    fn start(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let graphics = &self.app.settings.graphics;
        let asked_size = self.app.options.size;
        let screen = Screen::open(event_loop, TITLE, asked_size.unwrap_or([graphics.width.0, graphics.height.0]))?;
        if graphics.maximized && asked_size.is_none() {
            screen.window.set_maximized(true);
        }
        self.screen = Some(screen);
        self.app.begin()
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.app.play = None;
        self.screen = None;
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none()
            && let Err(error) = self.start(event_loop)
        {
            self.stop(event_loop, Err(error));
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
            (&WindowEvent::Focused(has_focus), play) => {
                self.has_focus = has_focus;
                if let Some(play) = play.as_mut().filter(|_| !has_focus) {
                    play.presenter.interface.lose_focus();
                }
            }
            (WindowEvent::Resized(_), _) if app.options.size.is_none() => {
                remember_size(&mut app.settings.graphics, screen)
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

    /// On a Mac, Cmd+Q ends the program with no request to close, and nothing is dropped afterwards.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.save();
        // A session that is dropped tells the server, which logs the character out.
        self.app.play = None;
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
        let interval = frame_interval(&self.app.settings.graphics, self.is_showing, self.has_focus);
        let until_frame = interval.checked_sub(self.last_frame.elapsed());
        if until_frame.is_none() {
            screen.window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::wait_duration(until_frame.unwrap_or(IDLE_WAIT).min(IDLE_WAIT)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_window_that_is_hidden_or_in_the_background_waits_between_frames() {
        let graphics = Graphics { background_fps: Bounded(40), ..Graphics::default() };
        assert_eq!(frame_interval(&graphics, true, true), Duration::ZERO);
        assert_eq!(frame_interval(&graphics, true, false), Duration::from_millis(25));
        assert_eq!(frame_interval(&graphics, false, false), IDLE_WAIT);
    }
}
