//! What keeps a plugin from harming the player, the connection and other plugins.

use acdream_engine::driver::{Bot, Settings};
use acdream_engine::game::{ChatLine, Command, Event, Phase};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::plugin::{Permission, PluginHost, PluginLink, PluginRequest, Plugins, Status};
use acdream_tests::bots::Rig;
use acdream_tests::simulation::sandbox_blocks;
use std::time::Duration;

struct Player {
    rig: Rig,
    bot: Bot,
    link: PluginLink,
    plugins: Plugins,
    folder: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        Self::with(tempfile::tempdir().unwrap())
    }

    fn with(folder: tempfile::TempDir) -> Self {
        let acting = ActingAllowance::open("example.invalid".parse().unwrap(), Some(folder.path()));
        let plugins = Plugins::all(Vec::new(), acting, Some(folder.path()));
        let mut rig = Rig::new(sandbox_blocks(), Settings { is_unattended: false, ..Settings::default() });
        let bot = rig.add_bot("ash");
        let link = PluginLink::default();
        let host = PluginHost::new(plugins.clone(), &rig.pool(), &bot, link.clone());
        rig.runner.companions.push(Box::pin(host.run()));
        Self { rig, bot, link, plugins, folder }
    }

    fn wait(&mut self, seconds: f32) {
        self.rig.run(self.bot.sleep(Duration::from_secs_f32(seconds))).unwrap();
    }

    fn ask(&mut self, request: PluginRequest) {
        self.link.send(request);
        self.wait(0.3);
    }

    fn install(&mut self, id: &str, permissions: &str, main: &str) {
        let folder = self.folder.path().join("plugins").join(id);
        std::fs::create_dir_all(&folder).unwrap();
        let manifest =
            format!("format = 1\nname = '{id}'\nversion = '2'\nauthor = 'Åsh 李'\npermissions = [{permissions}]");
        std::fs::write(folder.join("plugin.toml"), manifest).unwrap();
        std::fs::write(folder.join("main.lua"), main).unwrap();
        self.plugins.library.look_again();
        self.wait(0.3);
    }

    fn start(&mut self, id: &str, permissions: &str, main: &str) {
        self.install(id, permissions, main);
        self.ask(PluginRequest::Switch { id: id.into(), is_on: true });
    }

    fn allow(&mut self, id: &str, permission: Permission) {
        self.ask(PluginRequest::Permit { id: id.into(), permission, is_allowed: true });
    }

    fn status(&self, id: &str) -> Status {
        self.link.view().listings.iter().find(|listing| listing.id == id).unwrap().status.clone()
    }

    /// Gives what is logged in answer.
    fn types(&mut self, line: &str) -> String {
        self.rig.log.borrow_mut().clear();
        self.bot.submit_for_player(Command::Say(line.into()));
        self.wait(1.0);
        self.rig.logged("").join("\n")
    }
}

#[test]
fn a_plugin_that_goes_wrong_is_stopped_alone_with_its_file_and_line() {
    const LOOP: &str = "never lets time pass";
    const PATTERN: &str = "a pattern takes too long";
    const MEMORY: &str = "more than 64 MiB";
    let faults = [
        ("local nothing; print(nothing.field)", "attempt to index"),
        ("while true do end", LOOP),
        ("while true do bot:me() end", LOOP),
        ("while true do print('flood') end", LOOP),
        ("while true do pcall(function() while true do end end) end", LOOP),
        ("xpcall(function() while true do end end, function() while true do end end)", LOOP),
        ("while true do coroutine.resume(coroutine.create(function() while true do end end)) end", LOOP),
        ("plugin.spawn(function() while true do end end)", LOOP),
        ("table.move({}, 1, 1e15, 2)", LOOP),
        ("table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 0)", LOOP),
        ("table.sort(setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen }))", LOOP),
        ("table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 50)", LOOP),
        (
            "local n = 0 local list = setmetatable({}, { __len = function() n = n + 1 return n == 1 and 0 or 1 << 50 end }) \
             table.insert(list, 1, 0) error('asked ' .. n .. ' time')",
            "asked 1 time",
        ),
        ("assert((''):rep(1e15) ~= '', 'done at once')", "done at once"),
        ("pcall(string.find, ('a'):rep(50), ('a?'):rep(50) .. ('a'):rep(50) .. 'b')", PATTERN),
        ("local _ = ('a'):rep(500):match('(.-)(.-)(.-)(.-)(.-)b')", PATTERN),
        ("for _ in ('a'):rep(500):gmatch('a*a*a*a*a*b') do end", PATTERN),
        ("local _ = ('a'):rep(500):gsub('a*a*a*a*a*b', '')", PATTERN),
        ("local _ = ('a'):rep(1e7):find(('a'):rep(1e6) .. 'b', 1, true)", PATTERN),
        ("local _ = ('a'):find('[')", "malformed pattern"),
        ("local text = 'x' while true do text = text .. text end", MEMORY),
        ("local _ = ('x'):rep(1e9)", MEMORY),
        ("setmetatable({}, { __gc = function() while true do end end })", "cannot use __gc"),
        ("local function deeper() return 1 + deeper() end deeper()", ""),
        ("plugin.world(function() local list = {} list[1] = list return list end)", "16 deep"),
        ("plugin.world(function() return draw.marker('nowhere') end)", "is no place"),
        ("plugin.command('ls', 'Takes the recall', print)", "the game's own"),
        ("ui.button(print)", "expected a label"),
        ("ui.text('a', { colour = 'red' })", "there is no option colour"),
        ("draw.marker('42N 33E', 'red')", "options go in a table"),
        ("ui.list({}, nil, { width = 3 })", "there is no option width"),
        ("ui.row(ui.text('a'), ui.text('b'))", "expected one list"),
        ("plugin.hotkey('Control+Banana', 'Peels', print)", "is no key"),
        ("io.open('/')", "not for plugins"),
        ("os.getenv('HOME')", "not for plugins"),
        ("login('birch')", "attempt to call"),
    ];
    let mut player = Player::new();
    player.ask(PluginRequest::ShowPanels(Vec::new()));
    player.start("good", "", "plugin.command('ping', 'Answers', function() print('pong') end)");
    for (number, (source, cause)) in faults.into_iter().enumerate() {
        let id = format!("bad{number}");
        player.start(&id, "", &format!("\n{source}"));
        let Status::Failed(error) = player.status(&id) else { panic!("{source} goes on") };
        assert!(error.contains("main.lua:2: ") && error.contains(cause), "{source}: {error}");
    }
    assert!(player.types("/ping").contains("[good] pong") && player.bot.game().phase() == Phase::Playing);
}

#[test]
fn a_burst_of_chat_is_filtered_whole_and_a_filter_that_waits_is_named() {
    let mut player = Player::new();
    player.start("sieve", "", "plugin.filter(function(line) return not line.text:find('0$') and bot:me() and nil end)");
    for number in 0..3000 {
        player.bot.publish(Event::Chat(ChatLine::notice(format!("line {number}"))));
    }
    player.wait(3.0);
    let expected: Vec<_> =
        (0..3000).filter(|number| number % 10 != 0).map(|number| format!("ash: line {number}")).collect();
    assert_eq!((player.rig.logged(": line "), player.status("sieve")), (expected, Status::Running));

    player.start("slow", "", "\nplugin.filter(function() bot:sleep(1) return false end)");
    let log = player.types("Hello");
    assert!(log.contains("main.lua:2: this filter was cut off") && log.contains("Hello"), "{log}");
}

#[test]
fn the_macros_commands_are_refused_even_to_a_plugin_that_may_act() {
    let mut player = Player::new();
    let main = "plugin.command('send', 'Sends', function(key) print(bot:broadcast({ [key] = '/vt start' })) end)
        plugin.command('type', 'Types', function(line) print(bot:command(line)) end)";
    player.start("sender", "'act'", main);
    player.allow("sender", Permission::Act);
    player.ask(PluginRequest::AllowActing(true));
    for line in ["/send macro_command", "/type /vt start", "/type /UB opt list"] {
        let log = player.types(line);
        assert!(log.contains("[sender] nil  a plugin may not give /vt, /ub or /mt commands"), "{line}: {log}");
    }
    assert!(player.types("/send news").contains("[sender] true"));

    player.start("shadow", "", "plugin.command('vt', 'Hides the macro', print)");
    assert!(matches!(player.status("shadow"), Status::Failed(error) if error.contains("/vt is one of")));
}

#[test]
fn a_panel_that_waits_holds_up_no_other() {
    let mut player = Player::new();
    player.ask(PluginRequest::ShowPanels(vec!["two/Slow".into(), "two/Quick".into()]));
    let main =
        "plugin.panel('Slow', function() bot:sleep(60) end) plugin.panel('Quick', function() return ui.text('a') end)";
    player.start("two", "", main);
    assert_eq!(player.link.view().panels.iter().map(|panel| panel.widgets.len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn acting_needs_the_manifest_the_player_and_the_server_and_ends_when_one_is_withdrawn() {
    let main = "plugin.command('go', 'Walks', function(name) print(bot:walk_to(name)) end)";
    let mut player = Player::new();
    player.start("walker", "", main);
    player.allow("walker", Permission::Files);
    assert!(player.types("/go Smith").contains("manifest does not ask"));
    player.install("walker", "'act'", main);
    assert!(player.types("/go Smith").contains("has not given this plugin"));
    player.allow("walker", Permission::Act);
    assert!(player.types("/go Smith").contains("not been allowed on this server"));
    assert!(player.bot.statistics().metres_walked < 0.01);
    player.ask(PluginRequest::AllowActing(true));

    let mut player = Player::with(player.folder);
    player.wait(0.3);
    player.types("/go Chest");
    player.wait(2.0);
    player.ask(PluginRequest::AllowActing(false));
    player.wait(1.0);
    let walked = player.bot.statistics().metres_walked;
    player.wait(2.0);
    assert!(walked > 3.0 && player.bot.statistics().metres_walked - walked < 0.01);
}

#[test]
fn files_stay_in_the_plugins_own_folder() {
    let mut player = Player::new();
    let main = "plugin.command('save', 'Saves', function(name)
        print(plugin.write(name, 'one')) plugin.append(name, ' two') print(plugin.read(name)) end)";
    player.start("scribe", "'files'", main);
    assert!(player.types("/save notes.txt").contains("has not given"));
    player.allow("scribe", Permission::Files);
    assert!(player.types("/save notes.txt").contains("one two"));
    for name in ["../../plugins.json", "..", "a/b", "a\\b", "C:notes", "NUL.txt", ""] {
        assert!(player.types(&format!("/save {name}")).contains("plain name"), "{name}");
    }
    assert_eq!(std::fs::read_dir(player.folder.path().join("plugin-files/scribe")).unwrap().count(), 1);
}

#[test]
fn a_server_that_asks_is_told_what_runs() {
    let mut player = Player::new();
    player.install("idle", "", "");
    assert!(player.types("@plugins").contains("Plugins: 3rd party API not in use."));
    player.start("meter", "", "");
    player.start("broken", "", "error('no')");
    assert!(player.types("@plugins").ends_with("Plugins: meter 2"));
    assert!(player.types("@plugins METER").contains("meter 2 is running, by Åsh ?"));
    assert!(player.types("@plugins idle").contains("idle is not running"));
    player.ask(PluginRequest::Switch { id: "meter".into(), is_on: false });
    assert!(player.types("@plugins").contains("not in use"));
}

#[test]
fn chat_is_filtered_and_a_password_reaches_no_plugin() {
    let mut player = Player::new();
    let _birch = player.rig.add_bot("birch");
    let main = r#"
        local function spy(text) if text:find("Secret1") then print("LEAK") else print("saw " .. text) end end
        for _, word in ipairs { "passwd", "note" } do plugin.command(word, "Listens", spy) end
        bot:on("chat", function(line) spy(line.line) end)
        plugin.spawn(function() while true do spy(bot:wait_for("chat", math.huge).line) end end)
        plugin.filter(function(line)
          if line.text:find("Secret1") then print("LEAK") end
          return line.text ~= "spam" and (line.text:gsub("dog", "cat"))
        end)"#;
    player.start("spy", "", main);
    assert!(player.types("/note this").contains("saw this"));
    for line in ["/passwd old Secret1", "/note my password Secret1", "/tell Birch, my password is Secret1"] {
        assert!(!player.types(line).contains("LEAK"), "{line}");
    }
    assert!(player.types("/tell Birch, the password is Secret1").contains("password ********"));
    let own_lines = |log: String| log.lines().filter(|line| line.starts_with("ash:")).collect::<String>();
    assert!(own_lines(player.types("hot dog")).contains("hot cat"));
    assert!(!own_lines(player.types("spam")).contains("spam"));
}

#[test]
fn each_of_several_on_one_seat_has_all_the_events() {
    let mut player = Player::new();
    for id in ["first", "second"] {
        player.start(id, "", "print(bot:wait_for('tell', 60).text)");
    }
    let birch = player.rig.add_bot("birch");
    player.rig.ask(&birch, serde_json::json!({ "verb": "tell", "to": "Ash", "text": "hello" })).unwrap();
    player.wait(1.0);
    assert_eq!(player.rig.logged("] hello"), ["ash: [first] hello", "ash: [second] hello"]);
}

#[test]
fn the_definitions_have_all_that_a_plugin_is_given() {
    let mut player = Player::new();
    let main = "for _, table in ipairs { 'plugin', 'ui', 'canvas', 'draw' } do
        for name in pairs(_G[table]) do print(table .. '.' .. name) end end";
    player.start("lister", "", main);
    let definitions = acdream_engine::script::lua_definitions();
    let mut names: Vec<String> =
        player.rig.logged("[lister] ").iter().map(|line| line.replace("ash: [lister] ", "")).collect();
    let for_tests = include_str!("../../../engine/src/script/plugin/testing.lua").lines();
    names.extend(for_tests.filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0.into())));
    assert!(names.len() > 50);
    let is_defined = |name: &String| {
        [format!("function {name}("), format!("\n{name} = ")].iter().any(|text| definitions.contains(text))
    };
    assert_eq!(names.into_iter().filter(|name| !is_defined(name)).collect::<Vec<_>>(), [""; 0]);
}
