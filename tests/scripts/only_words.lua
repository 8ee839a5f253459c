-- A bot that repeats a stranger says the words, and runs nothing.
local birch = assert(login("birch"))
for _, words in ipairs({ "/die now", "@drop", "*wave*", "\1@drop", "/ls" }) do
  for _, options in ipairs({ {}, { channel = "local" }, { channel = "general" } }) do
    assert(birch:tell("Ash", words))
    assert(bot:say(bot:wait_for("tell", 3).text, options))
    repeat
      local heard = assert(birch:wait_for("chat", 3, { containing = words }), words)
    until heard.from == "Ash"
  end
end
assert(not bot:wait_for("died", 10) and not bot:wait_for("disconnected", 0))
assert(select(2, bot:command("hello")):find("begins with / or @"))
assert(select(2, bot:say("@passwd old new")):find("password") and not bot:tell("Birch", "/passwd old new"))

-- Only the words are searched, and not who says them or how.
assert(birch:say("nice weather") and birch:tell("Ash", "good morning") and bot:sleep(1))
assert(not bot:wait_for("speech", 0, { containing = "birch" }) and not bot:wait_for("tell", 0, { containing = "you" }))

-- A tell outlasts a flood of other chat.
for number = 1, 300 do birch:say("chatter " .. number, { channel = "general" }) end
assert(bot:sleep(1) and bot:wait_for("tell", 0).text == "good morning")

-- Text arrives as it was written, or is refused.
assert(bot:say("cafe\u{301}") and birch:wait_for("speech", 1, { containing = "café" }))
assert(bot:tell("Birch", "It’s 5 €, olé") and birch:wait_for("tell", 1).text == "It’s 5 €, olé")
assert(select(2, bot:say(("😀"):rep(128), { channel = "general" })) == "a line may have 255 characters")
assert(bot:say("привет", { channel = "general" }) and birch:wait_for("chat", 1, { containing = "привет" }))
for _, try in ipairs({
  function(text) return bot:say(text) end,
  function(text) return bot:tell("Birch", text) end,
  function(text) return bot:command("/e " .. text) end,
  function(text) return bot:inscribe("Wand", text) end,
  function(text) return bot:fellowship("found", text) end,
  function(text) return bot:friend(text) end,
}) do
  assert(select(2, try("привет")):find("cannot be sent"))
end
assert(select(2, bot:create_character("Zoë")):find("A to Z"))
assert(select(2, pcall(bot.say, bot, "caf\xE9")):find("not in UTF%-8"))
assert(select(2, pcall(login, "cedar", { password = "пароль" })):find("in the password, character 1 cannot be sent"))
assert(select(2, pcall(login, "cedar", { password = "secret\r" })):find("line end"))
