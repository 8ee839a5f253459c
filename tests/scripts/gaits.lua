-- Each gait has retail's speed, and an onlooker keeps up. The sandbox's run rate is 1.75.
local watcher = assert(login("birch"))
local function apart(a, b) return math.sqrt((a.pos[1] - b.pos[1]) ^ 2 + (a.pos[2] - b.pos[2]) ^ 2) end

for _, gait in ipairs {
  { 4 * 1.75, { forward = 1 } },
  { 3.12, { walk = true } },
  { 3.12 * 0.65, { forward = -1, walk = true } },
  { 1.56, { sidestep = -1, walk = true } },
} do
  bot:command("@teleloc 0xA9B40019 [80 4 94]")
  bot:sleep(1)
  together(function() bot:move(2, gait[2]) end, function()
    bot:sleep(0.5)
    local before = bot:me()
    for _ = 1, 30 do bot:sleep(0) end
    assert(math.abs(apart(before, bot:me()) - gait[1]) < 0.01, apart(before, bot:me()))
    assert(apart(watcher:find("Ash"), bot:me()) < 0.5)
  end)
end
