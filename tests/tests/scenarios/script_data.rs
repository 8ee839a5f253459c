//! What scripts reach outside the game with no grant: their modules, their stores and the bots of other processes.

use acdream_engine::script::Script;
use acdream_tests::bots::Rig;
use serde_json::json;
use std::fs;
use std::path::Path;

/// Runs a script of a name in a process of its own, as it were.
fn play_in(folder: &Path, name: &str, source: &str) -> Result<(), String> {
    let mut rig = Rig::default();
    rig.pool().keep_script_data_in(folder.into());
    rig.play(&Script::new(name, source).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_store_outlasts_its_run_and_belongs_to_one_script_and_character() {
    let folder = tempfile::tempdir().unwrap();
    let first = "
        bot:store():set('loot', {gems = {'Ruby', 'Opal'}, count = 2, share = 2.0, done = false, none = {}})
        bot:store():set('gone', 1) bot:store():set('gone', nil)
        bot:store('shared'):set('seen', 1)
        local birch = assert(login('birch'))
        assert(birch:store():get('loot', 'none') == 'none')
        assert(birch:store('shared'):update('seen', function(seen) return seen + 1 end) == 2)";
    let second = "
        local loot = bot:store():get('loot')
        assert(loot.gems[2] == 'Opal' and math.type(loot.count) == 'integer' and math.type(loot.share) == 'float')
        assert(loot.done == false and next(loot.none) == nil)
        assert(table.concat(bot:store():keys()) == 'loot' and bot:store('shared'):all().seen == 2)";
    play_in(folder.path(), "here/hunter.lua", first).unwrap();
    play_in(folder.path(), "moved/hunter.lua", second).unwrap();
    play_in(folder.path(), "other.lua", "assert(#bot:store():keys() + #bot:store('shared'):keys() == 0)").unwrap();
    let shared = fs::read_to_string(folder.path().join("store-hunter/shared.json")).unwrap();
    assert_eq!(shared, "{\"version\":1,\"values\":{\"seen\":2}}\n");
}

#[test]
fn a_store_refuses_what_it_could_not_give_back_and_stays_as_it_was() {
    let source = "
        local store = bot:store()
        store:set('key', 'kept')
        local cycle, wide = {}, {('x'):rep(10000)}
        cycle.self = cycle
        for _ = 1, 30 do wide = {wide, wide, wide} end
        store:set('half', ('x'):rep(3 << 20))
        for _, case in ipairs {
          {cycle, 'hold itself'}, {wide, '4 MiB'}, {('x'):rep(2 << 20), 'may hold 4 MiB'}, {print, 'function'},
          {{[7] = 1}, 'tostring'}, {{1, a = 2}, 'tostring'}, {0 / 0, 'finite'}, {'\\xFF', 'UTF-8'},
        } do
          local is_saved, problem = pcall(function() store:set('key', case[1]) end)
          assert(not is_saved and problem:find(case[2], 1, true), problem)
          assert(store:get('key') == 'kept')
        end
        store.key = 1";
    assert_eq!(Rig::default().lua(source).unwrap_err(), "test.lua:16: write store:set(key, value)");
}

#[test]
fn a_damaged_or_later_store_is_named_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store-a/character-ash.json");
    fs::create_dir(path.parent().unwrap()).unwrap();
    for (text, cause) in [("{\"version\":1,\"val", "is damaged"), ("{\"version\":2}", "has format version 2")] {
        fs::write(&path, text).unwrap();
        let error = play_in(folder.path(), "a.lua", "bot:store():set('key', 1)").unwrap_err();
        assert!(error.starts_with("a.lua:1: ") && error.contains(&format!("character-ash.json {cause}")), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, "\u{FEFF}{\r\n  \"values\": {\"key\": 5},\r\n  \"version\": 1\r\n}").unwrap();
    play_in(folder.path(), "a.lua", "assert(bot:store():get('key') == 5)").unwrap();

    let lock = fs::File::open(path.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    assert!(play_in(folder.path(), "a.lua", "bot:store():set('key', 1)").unwrap_err().contains("another process"));
}

#[test]
fn two_processes_lose_none_of_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let source = "
        for _ = 1, 20 do
          bot:store('shared'):update('count', function(count) bot:sleep(0) return (count or 0) + 1 end)
        end";
    let script = Script::new("count.lua", source).unwrap();
    let mut rigs = [Rig::default(), Rig::default()];
    let mut tasks = Vec::new();
    for rig in &mut rigs {
        let pool = rig.pool();
        let bot = rig.add_bot("ash");
        let script = &script;
        pool.keep_script_data_in(folder.path().into());
        tasks.push(Box::pin(async move { script.run(&pool, &bot).await.unwrap() }));
    }
    while !tasks.is_empty() {
        tasks.retain_mut(|task| acdream_engine::driver::poll_once(task.as_mut()).is_pending());
        for rig in &mut rigs {
            rig.runner.tick();
        }
    }
    play_in(folder.path(), "count.lua", "assert(bot:store('shared'):get('count') == 40)").unwrap();
}

#[test]
fn a_script_requires_what_is_beside_it_and_nothing_else() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("bot");
    fs::create_dir_all(folder.join("lib/pack")).unwrap();
    fs::write(outer.path().join("secret.lua"), "return 'secret'").unwrap();
    fs::write(folder.join("lib/util.lua"), "\u{FEFF}loads = (loads or 0) + 1\r\nbot:sleep(1)\r\nreturn {}").unwrap();
    fs::write(folder.join("lib/pack/init.lua"), "return require('lib.util')").unwrap();
    fs::write(folder.join("broken.lua"), "\nerror('here')").unwrap();
    fs::write(folder.join("circle.lua"), "require('circle')").unwrap();
    let play = |source: &str| {
        let script = Script::new(&folder.join("main.lua").to_string_lossy(), source).unwrap();
        Rig::default().play(&script).map_err(|error| error.to_string())
    };
    play("assert(require('lib.pack') == require('lib.util') and loads == 1)").unwrap();
    assert!(play("pcall(require, 'broken') require('broken')").unwrap_err().ends_with("broken.lua:2: here"));
    assert!(play("require('circle')").unwrap_err().contains("while it is being loaded"));
    let absolute = outer.path().join("secret").display().to_string();
    for name in ["../secret", "..secret", "lib/../../secret", "..\\secret", "C:secret", "", &absolute] {
        let error = play(&format!("require([[{name}]])")).unwrap_err();
        assert!(error.contains("is no name of a file beside the script"), "{error}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outer.path(), folder.join("link")).unwrap();
        assert!(play("require('link.secret')").unwrap_err().contains("leads out of the script's folder"));
    }
}

#[test]
fn messages_reach_another_process_in_order_until_its_inbox_is_full_or_it_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let messages = folder.path().join("messages");
    let killed = messages.join("process-killed");
    fs::create_dir_all(killed.join("inbox")).unwrap();
    fs::write(killed.join("lock"), "").unwrap();
    let start = |account| {
        let mut rig = Rig::default();
        rig.pool().keep_script_data_in(folder.path().into());
        let bot = rig.add_bot(account);
        bot.open_mailbox();
        (rig, bot)
    };
    let (mut here, ash) = start("ash");
    let (mut there, birch) = start("birch");
    assert!(!killed.exists());

    ash.send_message(None, json!({"all": [1.5]})).unwrap();
    for number in 1..1024 {
        ash.send_message(Some("birch"), number.into()).unwrap();
    }
    assert_eq!(ash.send_message(Some("birch"), 0.into()).unwrap_err().code(), "undelivered");
    let mut receive = || there.ask(&birch, json!({"verb": "wait_for", "event": "message", "seconds": 1}));
    let first = receive().unwrap();
    assert_eq!([&first["from"], &first["data"]], [&json!("Ash"), &json!({"all": [1.5]})]);
    for number in 1..1024 {
        assert_eq!(receive().unwrap()["data"], number);
    }

    for process in fs::read_dir(&messages).unwrap() {
        fs::write(process.unwrap().path().join("inbox/junk.json"), "{").unwrap();
    }
    birch.send_message(Some("Ash"), "back".into()).unwrap();
    assert_eq!(here.ask(&ash, json!({"verb": "wait_for", "event": "message"})).unwrap()["data"], "back");
    there.run(birch.log_out()).unwrap();
    assert_eq!(ash.send_message(Some("birch"), 0.into()).unwrap_err().code(), "not_found");
    drop((here, ash, there, birch));
    assert_eq!(fs::read_dir(&messages).unwrap().count(), 0);
}
