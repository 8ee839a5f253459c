use acdream_engine::game::{CharacterChoice, Event, Game};
use acdream_engine::{land::Assets, link::Session, net::Credentials, physics::Blocks, sandbox};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn serve(port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_botctl"));
    command.args(["serve", "--port", port]).env_remove("ACDREAM_DAT_DIR").stdout(Stdio::piped());
    command
}

#[test]
fn it_says_where_it_listens_lets_a_new_account_in_and_explains_a_taken_port() {
    let mut server = Running(serve("0").spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address: std::net::SocketAddr = line.strip_prefix("listening on ").unwrap().parse().unwrap();
    assert!(address.ip().is_loopback());

    let blocks = Blocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap());
    let credentials = Credentials::new("ash", String::from("secret").into()).unwrap();
    let session =
        Session::start(Game::new(blocks, credentials, CharacterChoice::Ask, Default::default()), address, None)
            .unwrap();
    assert!(std::iter::from_fn(|| session.wait_for_event()).any(|event| matches!(event, Event::Arrived(_))));

    let second = serve(&address.port().to_string()).output().unwrap();
    assert!(
        !second.status.success()
            && String::from_utf8_lossy(&second.stderr).starts_with("botctl: cannot listen on UDP ports")
    );
}
