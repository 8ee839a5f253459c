//! Lua scripts: the scenarios, the examples, their errors and their definitions.

use acdream_engine::driver::{Seat, Transport};
use acdream_engine::script::{Grants, Script, Verb, lua_definitions};
use acdream_tests::bots::Rig;
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn every_scenario_in_the_scripts_folder_passes() {
    let paths: Vec<_> =
        std::fs::read_dir(in_repository("tests/scripts")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 10);
    let failure = |path: &PathBuf| {
        let mut rig = Rig::default();
        let error = Script::open(path).and_then(|script| rig.play(&script)).err()?;
        Some(format!("{error}\n  {}", rig.log.borrow().join("\n  ")))
    };
    acdream_tests::corpus::assert_at_most(0, &paths.iter().filter_map(failure).collect::<Vec<_>>());
}

fn example(name: &str, arguments: &[&str]) -> Script {
    let mut script = Script::open(&in_repository(&format!("botctl/examples/{name}.lua"))).unwrap();
    script.arguments = arguments.iter().map(ToString::to_string).collect();
    script
}

/// Runs an example beside a second script, as the account "birch".
fn with_visitor(name: &str, visitor: &str) -> Rig {
    let mut rig = Rig::default();
    let pool = rig.pool();
    let host = rig.add_bot("ash");
    let guest = rig.add_bot("birch");
    let example = example(name, &[]);
    let visitor = Script::new("visitor.lua", visitor).unwrap();
    rig.run(async { tokio::try_join!(example.run(&pool, &host), visitor.run(&pool, &guest)) }).unwrap();
    rig
}

#[test]
fn the_examples_do_their_jobs() {
    with_visitor(
        "greeter",
        "assert(bot:wait_for('speech', 5, {containing = 'Welcome, Birch'})) bot:say('Hello!') assert(bot:wait_for('speech', 5, {containing = 'Well met, Birch'}))",
    );
    with_visitor(
        "buffbot",
        "bot:move(4) bot:tell('Ash', 'buff please') assert(bot:wait_for('tell').text:find('buffed')) assert(bot:me().enchantments[1] == 'Strength Other I')",
    );
    assert_eq!(with_visitor("patrol", "").logged("ash: Ash says, \"All is well").len(), 4);
    let hunt = with_visitor("hunter", "");
    assert_eq!((hunt.logged("looted Ruby").len(), hunt.logged("home with 8 items").len()), (3, 1));
}

#[test]
fn the_examples_take_another_worlds_names() {
    let play = |name, arguments| {
        let mut rig = Rig::default();
        rig.play(&example(name, arguments)).map(|()| rig).map_err(|error| error.to_string())
    };
    let patrol = play("patrol", &["2", "Smith", "0xA9B40019 [79 19 94]"]).unwrap();
    assert_eq!(patrol.logged("All is well at Smith").len(), 2);
    assert_eq!(patrol.logged("All is well at 0xA9B40019").len(), 2);
    assert!(patrol.logged("the inn").is_empty());

    assert_eq!(play("buffbot", &["1", "strength other i"]).unwrap().logged("You cast Strength Self I").len(), 1);
    assert!(play("buffbot", &["1", "Flame Bolt I"]).unwrap().logged("You cast").is_empty());

    for (name, arguments) in [
        ("buffbot", &["1", "Strength Other I", "Unheard Of"][..]),
        ("hunter", &["0", "Unheard Of"]),
        ("hunter", &["0", "Sword", "Unheard Of"]),
        ("hunter", &["0", "Sword", "Crypt", "Unheard Of"]),
    ] {
        let error = play(name, arguments).err().unwrap();
        assert!(error.contains("there is no \"Unheard Of\""), "{error}");
    }
}

#[test]
fn a_hunter_that_has_died_hunts_no_more() {
    let mut rig = Rig::default();
    let pool = rig.pool();
    let bot = rig.add_bot("ash");
    let hunter = example("hunter", &["100"]);
    let mishap = Script::new("mishap.lua", "assert(bot:wait_for('kill', 60)) bot:die() bot:sleep(60)").unwrap();
    let error = rig.run(async {
        tokio::select! {
            result = hunter.run(&pool, &bot) => result.unwrap_err(),
            _ = mishap.run(&pool, &bot) => panic!("it should have stopped"),
        }
    });
    assert!(error.to_string().contains("the hunter has died"), "{error}");
}

#[test]
fn two_greeters_do_not_talk_for_ever() {
    let mut rig = Rig::default();
    let pool = rig.pool();
    let bots = ["othello", "rothello"].map(|account| rig.add_bot(account));
    let greeter = Script::open(&in_repository("botctl/examples/greeter.lua")).unwrap();
    rig.run(async { tokio::try_join!(greeter.run(&pool, &bots[0]), greeter.run(&pool, &bots[1])) }).unwrap();
    // Both hear both welcomes, and neither answers an opening line or a name that has a hello in it.
    assert_eq!((rig.logged("Welcome, ").len(), rig.logged("Well met").len()), (4, 0));
}

#[test]
fn an_error_gives_its_file_and_line() {
    let cases = [
        ("x = = 1", "unexpected symbol"),
        ("assert(false)", "assertion failed"),
        ("assert(bot:use('Dragon'))", "there is no \"Dragon\" in sight"),
        ("bot:fly()", "method 'fly'"),
        ("bot.say('hi')", "with a colon"),
        ("bot:sleep(-1)", "sleep: expected seconds"),
        ("bot:walk_to()", "missing field `target`"),
        ("bot:walk_to('42.1N, 33.6')", "map coordinates such as"),
        ("bot:walk_to('Chest', {witin = 2})", "unknown field `witin`"),
        ("local t = {} t.within = t bot:walk_to('Chest', t)", "some other table"),
        ("bot:log_out() bot:me()", "this bot has logged out"),
        ("together(function() bot:sleep(1) error('inner') end)", "inner"),
        ("bot:on('tel', print)", "on: unknown variant `tel`"),
        ("bot:on('chat', function() error('heard') end) login('birch'):say('hi') bot:sleep(9)", "heard"),
        ("race(function() error('ran') end)", "ran"),
        ("bot:send('Ash', {print})", "send: in `data`"),
        ("bot:loot('Chest', {least = 1})", "unknown field `least`"),
        ("bot:store():get(5)", "get: a key is a text"),
        ("error({})", "table"),
        ("io.open('x')", "needs --allow-files"),
        ("require('x')", "module \"x\" not found"),
        ("os.execute('true')", "needs --allow-processes"),
        ("io.popen('true')", "needs --allow-processes"),
        ("assert(load(string.dump(function() end)))", "binary chunk"),
        ("setmetatable({}, {__gc = print})", "__gc"),
        ("while true do end", "never lets time pass"),
        ("while true do bot:me() end", "never lets time pass"),
        ("while true do pcall(function() while true do end end) end", "never lets time pass"),
        ("local function spin() while true do end end xpcall(spin, spin)", "never lets time pass"),
        (
            "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
            "never lets time pass",
        ),
    ];
    let wrong = |(line, expected): &(&str, &str)| {
        let error = Rig::default().lua(&format!("\n{line}")).unwrap_err();
        (!error.starts_with("test.lua:2: ") || !error.contains(expected) || error.contains("traceback"))
            .then(|| format!("{line}: {error}"))
    };
    acdream_tests::corpus::assert_at_most(0, &cases.iter().filter_map(wrong).collect::<Vec<_>>());
    // Lua keeps no trace of where it ran out of memory.
    assert_eq!(
        Rig::default().lua("local text = ('x'):rep(1 << 30)").unwrap_err(),
        "test.lua:1: the script needs more than 256 MiB"
    );
    assert!(!Rig::default().lua("login('birch', {password = 24680})").unwrap_err().contains("24680"));
}

#[test]
fn a_grant_opens_files_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.lua");
    let source = "local file = assert(io.open(..., 'w')) file:write('return 7') file:close() assert(dofile(...) == 7 and require('library') == 7) assert(not pcall(os.execute))";
    let mut script = Script::new(&folder.path().join("test.lua").to_string_lossy(), source).unwrap();
    script.grants = Grants { allow_files: true, allow_processes: false };
    script.arguments = [path.display().to_string()].into();
    Rig::default().play(&script).unwrap();
}

#[test]
fn a_script_runs_the_same_however_it_was_saved() {
    let source = "#!/usr/bin/env botctl run\nprint('é')\n\nerror('here')";
    let wide = format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        source.into(),
        format!("\u{FEFF}{}", source.replace('\n', "\r\n")).into(),
        source.replace('\n', "\r").into(),
        wide,
    ] as [Vec<u8>; 4]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut rig = Rig::default();
        std::fs::write(&file, bytes).unwrap();
        assert!(rig.play(&Script::open(file.path()).unwrap()).unwrap_err().to_string().ends_with(":4: here"));
        assert_eq!(rig.logged("é"), ["ash: é"]);
    }
}

#[test]
fn the_definitions_file_has_every_verb_with_its_arguments() {
    let definitions = lua_definitions();
    assert!(!definitions.contains(" any?") && !definitions.contains(" any\n"), "an argument has no Lua type");
    assert!(definitions.contains("---@param target Target\n---@param options {height: (\"high\"|\"medium\"|\"low\")?, power: number?, seconds: number?}?\n---@return (Object|true)?, string?\n"));
    let grammar = Verb::grammar();
    for verb in grammar.get_subcommands() {
        let options: Vec<_> = verb.get_arguments().filter_map(|argument| argument.get_long()).collect();
        let names: Vec<_> = verb
            .get_positionals()
            .map(|argument| argument.get_id().as_str())
            .chain(options.first().map(|_| "options"))
            .collect();
        let heading = format!("function Bot:{}({})", verb.get_name(), names.join(", "));
        let comment = definitions.split("\n\n").find(|paragraph| paragraph.contains(&heading)).expect(&heading);
        assert!(options.iter().all(|option| comment.contains(&format!("{option}: "))), "{heading}");
    }
}

#[test]
fn the_definitions_have_all_that_the_scenarios_meet() {
    let definitions = lua_definitions();
    let mut checker = Script::new("definitions.lua", include_str!("definitions.lua")).unwrap();
    let mut play = |definitions: &str, name: &str, source: &str| {
        let mut rig = Rig::default();
        checker.arguments = [definitions, name, source].map(String::from).into();
        rig.play(&checker).map(|()| rig.logged("has checked").concat()).map_err(|error| error.to_string())
    };
    for (line, lacking) in
        [("---@field wcid", "inventory.wcid"), ("function race", "race"), ("function Store:keys", "keys")]
    {
        let error = play(&definitions.replace(line, "--"), "test.lua", "bot:inventory()").unwrap_err();
        assert!(error.ends_with(&format!("the definitions lack {lacking}")), "{error}");
    }

    let mut checked = play(&definitions, "test.lua", "bot:options()").unwrap();
    for entry in std::fs::read_dir(in_repository("tests/scripts")).unwrap() {
        let path = entry.unwrap().path();
        checked += &play(&definitions, &path.display().to_string(), &std::fs::read_to_string(&path).unwrap()).unwrap();
    }
    let gives_record = |help: String| {
        help.split_once("ives ")
            .is_some_and(|(_, given)| given.contains(|sign: char| sign == '{' || sign.is_uppercase()))
    };
    let grammar = Verb::grammar();
    let verbs = grammar
        .get_subcommands()
        .filter(|verb| verb.get_after_help().is_some_and(|help| gives_record(help.to_string())));
    let verbs = verbs.map(|verb| verb.get_name());
    let unchecked: Vec<_> = verbs.filter(|verb| !checked.contains(&format!("has checked {verb}."))).collect();
    assert!(unchecked.is_empty(), "no scenario gets a result from {unchecked:?}");
}

#[test]
fn a_script_may_log_in_again_and_again_in_one_seat() {
    let mut rig = Rig::default();
    let source = "
        local first = assert(login('mule'))
        first:log_out()
        for _ = 1, 5 do assert(assert(login('mule')):log_out()) end
        first:me()";
    assert_eq!(rig.lua(source).unwrap_err(), "test.lua:5: me: this bot has logged out");
    assert!(rig.runner.transport.addresses(Seat(3)).is_none());
}

#[test]
fn the_veteran_tidies_and_crafts() {
    let source = r#"
        local function count(words)
          local found = 0
          for _, item in ipairs(bot:inventory()) do found = found + (item.full_name:find(words, 1, true) and 1 or 0) end
          return found
        end
        local bags = count("Iron Salvage (100)")
        assert(bot:craft("Iron Salvage (100)", "Silver Greatsword", 1, {confirm = true}))
        assert(count("Iron Salvage (100)") == bags - 1 and bot:examine("Silver Greatsword").properties.int.NumTimesTinkered > 0)

        local loot = {}
        for _, item in ipairs(bot:inventory()) do
          if item.properties.int.MaterialType and not item.equipped and not item.name:find("Salvage") then table.insert(loot, item) end
        end
        for first = 1, 40, 2 do assert(bot:salvage({loot[first], loot[first + 1]})) end
        bags = count("Salvage")
        assert(bot:combine_salvage() and count("Salvage") < bags)

        local function scarabs()
          for _, kind in ipairs(bot:components()) do if kind.name == "Lead Scarab" then return kind end end
        end
        local wanted = scarabs().carried + 7
        assert(bot:component_level("lead scarab", wanted) and scarabs().desired == wanted)
        assert(bot:fill_components("Archmage") and scarabs().carried == wanted and bot:fill_components("Archmage"))
        assert(bot:sort_pack({by = "value"}))"#;
    let mut rig = Rig::veteran();
    let pool = rig.pool();
    let bot = rig.add_bot("ash");
    rig.run(Script::new("test.lua", source).unwrap().run(&pool, &bot)).unwrap();
    bot.read(|state| {
        for pack in state.packs() {
            let values = state.loose_items(pack).map(|item| state.object(item).unwrap().weenie.value);
            assert!(values.is_sorted_by(|one, other| one >= other));
        }
    });
}
