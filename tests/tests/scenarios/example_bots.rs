//! The buff bot and the trade bot, against customers who do not behave.

use acdream_engine::script::Script;
use acdream_tests::bots::Rig;
use std::path::Path;

/// What customers type to make a bot run it, choke on it or say it again.
const ODD_TEXT: &str = r#"
    local odd = { "/die now", "@drop", "%s%1[", "*wave*", "buff\"); os.exit() --", "__index", ("é"):rep(250), "buff /ls" }
    local function pester(who, times)
      for time = 1, times do assert(who:tell("Ash", odd[time % #odd + 1])) end
    end
    local function tells(who)
      local count = 0
      while who:wait_for("tell", 0) do count = count + 1 end
      return count
    end
"#;

/// Runs an example as Ash until its customers, who are Birch and whoever that logs in, are done.
fn serve(example: &str, arguments: &[&str], customers: &str) -> Rig {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../botctl/examples/{example}.lua"));
    let mut example = Script::open(&path).unwrap();
    example.arguments = arguments.iter().map(ToString::to_string).collect();
    let customers = Script::new("customers.lua", &(ODD_TEXT.replace('\n', " ") + customers)).unwrap();
    let mut rig = Rig::default();
    let pool = rig.pool();
    let host = rig.add_bot("ash");
    let guest = rig.add_bot("birch");
    let outcome = rig.run(async {
        tokio::select! {
            biased;
            result = example.run(&pool, &host) => Err(format!("the example has ended: {result:?}")),
            result = customers.run(&pool, &guest) => result.map_err(|error| error.to_string()),
        }
    });
    assert!(outcome.is_ok(), "{outcome:?}\n{}", rig.logged("ash: ").join("\n"));
    assert_eq!(host.statistics().disconnects, 0);
    assert!(rig.logged("ash: died").is_empty());
    let own_words = [rig.logged("ash: Ash says"), rig.logged("ash: You tell")].concat();
    assert!(
        !own_words.is_empty() && own_words.iter().all(|line| !line.contains(['/', '@', '%', 'é'])),
        "{own_words:?}"
    );
    rig
}

#[test]
fn the_buff_bot_serves_the_polite_whatever_the_others_do() {
    let customers = r#"
        local cedar, dogwood, elm = assert(login("cedar")), assert(login("dogwood")), assert(login("elm"))
        local post = bot:find("Ash").pos
        -- A flood gets one buff and one answer, and holds nobody else up.
        together(function() pester(bot, 300) end, function()
          cedar:sleep(1)
          cedar:tell("Ash", "Buffs, please")
          assert(cedar:wait_for("tell", 20).text:find("buffed") and #cedar:enchantments() == 1)
        end)
        assert(tells(bot) == 1 and #bot:enchantments() == 1)

        -- One runs off, and one logs off with its place in the queue.
        assert(dogwood:walk_to("0xA9B40019 [84 30 94]"))
        together(function() dogwood:tell("Ash", "buff") dogwood:walk_to("Chest") end,
                 function() elm:tell("Ash", "buff") elm:log_out() end)
        assert(dogwood:wait_for("tell", 30))

        -- One asks from a dungeon.
        assert(dogwood:use("Portal to the Crypt") and dogwood:sleep(30) and dogwood:tell("Ash", "buff"))
        assert(dogwood:wait_for("tell", 30).text:find("stand beside me"))

        bot:tell("Ash", "buff")
        assert(bot:wait_for("tell", 20).text:find("buffed"))
        local here = bot:find("Ash").pos
        assert(math.abs(here[1] - post[1]) + math.abs(here[2] - post[2]) < 2)"#;
    let rig = serve("buffbot", &["1000"], customers);
    assert_eq!(rig.logged("ash: You cast Strength Self I").len(), 1);
}

#[test]
fn the_trade_bot_parts_with_a_ware_only_for_its_price() {
    let customers = r#"
        local function wands(who)
          local count = 0
          for _, item in ipairs(who:inventory()) do count = count + (item.name == "Wand" and 1 or 0) end
          return count
        end
        local function coins(who, amount)
          local function stack()
            for _, item in ipairs(who:inventory()) do if item.name == "Pyreal" and item.count == amount then return item end end
          end
          return stack() or assert(who:split("Pyreal", amount)) and stack()
        end
        local function ask(who)
          assert(who:trade("open", "Ash") and who:wait_for("tell", 5, {containing = "Wand for 100"}))
          assert(who:tell("Ash", "WAND") and who:sleep(2) and who:trade("show").theirs[1].name == "Wand")
        end
        local function is_accepted(who) who:sleep(2) return who:trade("show").partner_accepted end
        local cedar, dogwood = assert(login("cedar")), assert(login("dogwood"))
        local short, exact = coins(bot, 99), coins(bot, 100)

        -- Nothing, too little, and something else as well.
        ask(bot)
        assert(bot:trade("accept") and not is_accepted(bot))
        assert(bot:trade("offer", short) and bot:trade("accept") and not is_accepted(bot))
        assert(bot:trade("offer", "Lead Scarab") and bot:trade("accept") and not is_accepted(bot))

        -- The offer is taken back at each moment of the bot's answer.
        for ticks = 0, 12 do
          assert(bot:trade("reset") and bot:trade("offer", exact) and bot:tell("Ash", "wand"))
          for _ = 1, ticks do bot:sleep(0) end
          assert(bot:trade("reset") and bot:trade("accept") and bot:sleep(1) and wands(bot) == 1)
        end

        -- What is not for sale, and odd text.
        assert(bot:trade("reset") and bot:tell("Ash", "Short Sword"))
        pester(bot, 100)
        assert(#bot:trade("show").theirs == 0 and tells(bot) == 0)

        -- One keeps the trade open for ever, one walks away, and one logs off.
        bot:sleep(45)
        assert(not bot:trade("show").open)
        ask(bot)
        assert(bot:walk_to("Innkeeper") and not bot:trade("show").open)
        ask(cedar)
        assert(cedar:log_out())

        -- An honest customer is served through another's flood, once.
        together(function() pester(bot, 200) end, function()
          local price = coins(dogwood, 100)
          ask(dogwood)
          assert(dogwood:trade("offer", price) and is_accepted(dogwood) and dogwood:trade("accept"))
        end)
        assert(wands(dogwood) == 2 and dogwood:sheet().pyreals == 400 and wands(bot) == 1)
        assert(dogwood:trade("close") and dogwood:sleep(1) and dogwood:trade("open", "Ash"))
        assert(dogwood:wait_for("tell", 5).text == "I have sold out.")"#;
    let mut rig = serve("tradebot", &["1000"], customers);
    let store = rig.pool().store("tradebot", Some("Ash"));
    assert_eq!(rig.run(store.read(|values| values["takings"].clone())).unwrap(), 100);
}
