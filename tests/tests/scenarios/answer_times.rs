//! The server's answer times, as a load test measures them.

use acdream_engine::driver::{Bot, BotPool, Delivery, Runner, Seat, Settings, Transport};
use acdream_engine::game::{AnswerOutcome, AnswerTime, Command, Event, TICK, TimedRequest};
use acdream_engine::net::{Port, Transmit};
use acdream_engine::sandbox::{Server, Simulated};
use acdream_engine::script::Script;
use acdream_tests::bots::login;
use acdream_tests::simulation::sandbox_blocks;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

/// A sandbox whose every datagram comes late.
struct SlowServer {
    inner: Simulated,
    delay: Duration,
    /// Each with the time at which it was sent.
    held: VecDeque<(Duration, Seat, Port, Vec<u8>)>,
}

impl Transport for SlowServer {
    fn now(&self) -> Duration {
        self.inner.now()
    }

    fn send(&mut self, seat: Seat, transmit: &Transmit) -> std::io::Result<()> {
        self.inner.send(seat, transmit)
    }

    fn vacate(&mut self, seat: Seat) {
        self.inner.vacate(seat);
    }

    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>)) {
        self.inner
            .receive(until, &mut |sent| self.held.push_back((sent.now, sent.seat, sent.from, sent.datagram.into())));
        let now = self.now();
        while let Some((_, seat, from, datagram)) = self.held.pop_front_if(|(sent_at, ..)| *sent_at + self.delay <= now)
        {
            deliver(Delivery { seat, from, datagram: &datagram, now });
        }
    }

    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)> {
        self.inner.addresses(seat)
    }
}

struct LoadTest {
    runner: Runner<SlowServer>,
    bot: Bot,
    answers: Rc<RefCell<Vec<AnswerTime>>>,
}

impl LoadTest {
    fn new(delay: Duration) -> Self {
        let answers = Rc::<RefCell<Vec<_>>>::default();
        let heard = answers.clone();
        let settings = Settings { times_answers: true, ..Settings::default() };
        let pool = BotPool::new(sandbox_blocks(), settings, move |_, event| {
            if let Event::Answered(answer) = event {
                heard.borrow_mut().push(*answer);
            }
        });
        let inner = Simulated::new(Server::new(&sandbox_blocks(), None, 7).unwrap());
        let bot = pool.add(login("ash"));
        Self { runner: Runner::new(pool, Box::new(SlowServer { inner, delay, held: VecDeque::new() })), bot, answers }
    }

    fn play(&mut self, source: &str) -> Vec<AnswerTime> {
        let pool = self.runner.pool.clone();
        self.runner.run(Script::new("test.lua", source).unwrap().run(&pool, &self.bot)).unwrap().unwrap();
        self.answers.take()
    }
}

fn outcomes(answers: &[AnswerTime]) -> Vec<(TimedRequest, AnswerOutcome)> {
    answers.iter().map(|answer| (answer.request, answer.outcome)).collect()
}

#[test]
fn each_time_grows_by_the_servers_delay_for_each_exchange_in_it() {
    const ROUND: &str = r#"
        assert(bot:use("Innkeeper"))
        assert(bot:cast("Strength Self I"))
        assert(bot:use("Portal to the Crypt"))
    "#;
    let delay = 9 * TICK;
    let prompt = LoadTest::new(Duration::ZERO).play(ROUND);
    let slow = LoadTest::new(delay).play(ROUND);
    assert_eq!(outcomes(&prompt), TimedRequest::ALL.map(|request| (request, AnswerOutcome::Done)));
    assert_eq!(outcomes(&slow), outcomes(&prompt));
    // A login also waits for its reply to be repeated, unless the delay gives the server time to check the password.
    assert!((2 * delay..3 * delay).contains(&slow[0].time), "{slow:?}");
    let exchanges = slow
        .iter()
        .zip(&prompt)
        .skip(1)
        .map(|(slow, prompt)| slow.time.saturating_sub(prompt.time).div_duration_f32(delay).round());
    assert_eq!(exchanges.collect::<Vec<_>>(), [3.0, 1.0, 1.0, 2.0], "{prompt:?}\n{slow:?}");
    // The walk to the portal takes seconds, and so does the stay in portal space.
    assert!(prompt[4].time < Duration::from_millis(500), "{prompt:?}");
}

#[test]
fn the_way_that_the_server_leads_a_player_does_not_count() {
    let mut test = LoadTest::new(Duration::ZERO);
    test.play("");
    let watchman = test.bot.read(|state| state.objects.iter().find(|object| object.name() == "Watchman").unwrap().guid);
    let began = test.bot.now();
    test.runner.run(test.bot.run(Command::Use(watchman))).unwrap().unwrap();
    let answers = test.answers.take();
    assert_eq!(outcomes(&answers), [(TimedRequest::Use, AnswerOutcome::Done)]);
    assert!(test.bot.now() - began > answers[0].time + Duration::from_secs(2), "{answers:?}");
}

#[test]
fn a_request_with_no_answer_is_counted_with_the_time_that_it_waited() {
    let mut test = LoadTest::new(Duration::ZERO);
    test.play(r#"assert(bot:cast("Strength Self I"))"#);
    test.runner.transport.delay = Duration::from_secs(30);
    let answers = test.play(r#"assert(not bot:cast("Strength Self I"))"#);
    assert_eq!(outcomes(&answers), [(TimedRequest::Cast, AnswerOutcome::TimedOut)]);
    assert!(answers[0].time > Duration::from_secs(19));

    let lost =
        LoadTest::new(Duration::ZERO).play(r#"bot:command("@limbo") bot:use("Portal to the Crypt") bot:sleep(60)"#);
    assert!(outcomes(&lost).contains(&(TimedRequest::Teleport, AnswerOutcome::TimedOut)), "{lost:?}");
}

#[test]
fn a_refusal_is_told_apart_and_a_logout_is_no_timeout() {
    let mut test = LoadTest::new(Duration::ZERO);
    test.play("");
    let refused = test.play(r#"assert(not bot:recall("house"))"#);
    assert_eq!(outcomes(&refused), [(TimedRequest::Teleport, AnswerOutcome::Refused)]);
    test.play(r#"race(function() bot:recall("marketplace") end, function() bot:sleep(0.2) end)"#);
    test.runner.log_out_all().unwrap();
    assert_eq!(test.answers.take(), []);
}
