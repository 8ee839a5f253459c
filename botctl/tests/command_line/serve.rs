use crate::{botctl, serve};
use acdream_engine::game::Event;
use acdream_engine::{
    driver::{Login, Session},
    land::Assets,
    physics::CollisionBlocks,
    sandbox,
};

#[test]
fn it_says_where_it_listens_lets_a_new_account_in_and_explains_a_taken_port() {
    let (_server, address) = serve();
    let address: std::net::SocketAddr = address.parse().unwrap();
    assert!(address.ip().is_loopback());

    let blocks = CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap());
    let login = Login::new("ash", String::from("secret").into(), None).unwrap();
    let session = Session::start(blocks, login, address, None).unwrap();
    assert!(std::iter::from_fn(|| session.wait_for_event()).any(|event| matches!(event, Event::Arrived(_))));

    let second = botctl(&["serve", "--port", &address.port().to_string()]).output().unwrap();
    assert!(
        !second.status.success()
            && String::from_utf8_lossy(&second.stderr).starts_with("botctl: cannot listen on UDP ports")
    );
}
