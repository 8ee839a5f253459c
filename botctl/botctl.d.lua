---@meta
-- What a botctl script can use, for the Lua language server. Keep this file in the folder of your scripts.
-- A verb that fails gives nil and the reason, so `assert(bot:walk_to(...))` stops the script with it.

---@alias Kind "player"|"monster"|"npc"|"portal"|"door"|"corpse"|"container"|"item"|"other"
---@alias EventName "arrived"|"chat"|"speech"|"tell"|"refused"|"question"|"died"|"disconnected"

---A name or part of one, an id such as "0x7A9B4000", /loc text, map coordinates, an object, or a chat event's speaker.
---@alias Target string|Object|Event

---As it was when the verb gave it.
---@class Object
---@field id string
---@field name string
---@field kind Kind
---@field cell string? For a held item, its holder's.
---@field location string? As /loc prints it.
---@field pos number[]? Metres east, north and up in its landblock.
---@field heading number? Degrees clockwise from north.
---@field distance number? Metres from the bot.
---@field health number? From 0 to 1, once it has been attacked.
---@field open boolean? For a door or a container.
---@field equipped boolean
---@field keeper string? The id of who holds it or what contains it.
---@field count integer

---@class Me: Object
---@field account string
---@field indoors boolean
---@field coordinates string? Such as "42.1N, 33.6E", outdoors.
---@field vitals table<"health"|"stamina"|"mana", {now: integer, max: integer}>
---@field spells string[]
---@field enchantments string[]

---@class Event
---@field event "arrived"|"chat"|"refused"|"question"|"died"|"disconnected"
---@field text string?
---@field line string? As a chat window shows it.
---@field channel string? Such as "speech", "tell" or "emote".
---@field from string?
---@field from_id string?
---@field location string? Where the bot arrived.
---@field retry_in number? Seconds until the bot connects again.

---@class Bot
---@field account string
local Bot = {}

---Describe the bot's own character.
---@return Me
function Bot:me() end

---List what is in sight, nearest first.
---@param kind Kind?
---@param options {within: number?}?
---@return Object[]
function Bot:nearby(kind, options) end

---Describe one object.
---@param target Target
---@return Object?, string?
function Bot:find(target) end

---List what is carried and equipped.
---@return Object[]
function Bot:inventory() end

---Find a way to a place or an object, and run it.
---@param target Target
---@param options {within: number?}?
---@return true?, string?
function Bot:walk_to(target, options) end

---Keep up with someone, for a time or until they are gone.
---@param target Target
---@param options {seconds: number?, within: number?}?
---@return true?, string?
function Bot:follow(target, options) end

---Turn to a heading, in degrees clockwise from north.
---@param heading number
---@return true
function Bot:face(heading) end

---Hold the movement keys, each -1, 0 or 1. With none given, run forwards.
---@param seconds number
---@param options {forward: integer?, sidestep: integer?, turn: integer?, walk: boolean?}?
---@return true?, string?
function Bot:move(seconds, options) end

---Jump with a power from 0 to 1, and wait to land.
---@param power number?
---@param options {forward: boolean?}?
---@return true?, string?
function Bot:jump(power, options) end

---Go to a portal, a door, a person or a thing, and use it.
---@param target Target
---@return true?, string?
function Bot:use(target) end

---Open a door, or open a container and list what is in it.
---@param target Target
---@return Object[]|true|nil, string?
function Bot:open(target) end

---Close a door or a container.
---@param target Target
---@return true?, string?
function Bot:close(target) end

---Wield or wear an item, putting away whatever is in its place.
---@param item Target
---@return true?, string?
function Bot:equip(item) end

---Put an item away in the pack.
---@param item Target
---@return true?, string?
function Bot:unequip(item) end

---Take an item from the ground or the open container.
---@param item Target
---@return true?, string?
function Bot:pick_up(item) end

---Put an item on the ground.
---@param item Target
---@return true?, string?
function Bot:drop(item) end

---Go to someone, and hand an item over.
---@param item Target
---@param to Target
---@return true?, string?
function Bot:give(item, to) end

---Fight until the target is dead, and describe its corpse. With no corpse it gives true.
---@param target Target
---@param options {seconds: number?}? Give up after this long, 120 by default.
---@return Object|true|nil, string?
function Bot:attack(target, options) end

---Empty a corpse or a chest, and list what was taken.
---@param target Target
---@return Object[]?, string?
function Bot:loot(target) end

---Take up a wand if need be, and cast a spell.
---@param spell string|integer
---@param target Target?
---@return true?, string?
function Bot:cast(spell, target) end

---Speak, or give a command that begins with / or @.
---@param text string
---@return true?, string?
function Bot:say(text) end

---Speak to one player, anywhere.
---@param to string
---@param text string
---@return true?, string?
function Bot:tell(to, text) end

---Answer the server's question.
---@param yes boolean
---@return true?, string?
function Bot:answer(yes) end

---Take the oldest such event, or wait for one.
---@param event EventName
---@param seconds number? 30 by default.
---@param options {containing: string?}?
---@return Event?, string?
function Bot:wait_for(event, seconds, options) end

---Let time pass. With 0, one tick.
---@param seconds number
---@return true
function Bot:sleep(seconds) end

---Log out, make a new character on the same account, and enter the world as it.
---@param name string
---@return true?, string?
function Bot:create_character(name) end

---Leave the game for good.
---@return true
function Bot:log_out() end

---The script's own bot, which is in the world when the script begins.
---@type Bot
bot = Bot

---Bring another bot into the world. With no password it uses that of the first.
---@param account string
---@param options {password: string?, character: string?}?
---@return Bot?, string?
function login(account, options) end

---Run functions side by side, and wait for them all.
---@param ... function
function together(...) end

---Seconds since botctl began, by the game's clock.
---@return number
function now() end
