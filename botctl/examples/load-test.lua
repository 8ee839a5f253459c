-- A round for each bot of a load test: use something, cast a spell, take a portal, and take another back. The swarm
-- times the server's answers. The usual names are the sandbox's. Each COMMAND is given once, to fit the character out.
--   botctl swarm -n 50 --duration 120 load-test.lua [THING [SPELL [PORTAL_THERE [PORTAL_HOME [COMMAND...]]]]]
local thing = arg[1] or "Lifestone"
local spell = arg[2] or "Strength Self I"
local portal_there = arg[3] or "Portal to the Crypt"
local portal_home = arg[4] or "Portal to the Town"

-- Without this, the bots would all act in the same tick. ACE also refuses a portal within 3.5 s of the last.
local function pause() bot:sleep(4 + 2 * math.random()) end

for index = 5, #arg do assert(bot:command(arg[index])) end

-- A slow server must not end the test, so the round goes on after a verb that fails. The failure is logged.
while true do
  -- A bot may begin at the far end, where an earlier test has left it.
  if not bot:find(portal_home) then
    bot:use(thing)
    pause()
    bot:cast(spell)
    pause()
    bot:use(portal_there)
    pause()
  end
  bot:use(portal_home)
  pause()
end
