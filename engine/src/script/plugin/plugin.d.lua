
-- The rest is for plugins and their tests. A plugin has no `login`, `check` or `arg`.

---"#RRGGBB", "#RRGGBBAA", or a name.
---@alias Color "white"|"grey"|"gold"|"red"|"green"|"blue"|"purple"|"black"|string
---An object or its id, a spell, or the number of a picture in the dats, such as an object's `properties.did.Icon`.
---@alias Icon Object|string|{spell: integer}|integer
---An object or its id, which the shape follows; /loc text; map coordinates; or a point of a path.
---@alias Place Object|Point|string
---From {0, 0} at a canvas's top left to {1, 1} at its bottom right.
---@alias Spot number[]

---@class Widget
---@class Tab
---@class Stroke
---@class Shape

---Lists may be nested. A false in one is left out, so `condition and widget` shows a widget only now and then.
---@alias Widgets Widget|false|nil|Widgets[]
---@alias Shapes Shape|false|nil|Shapes[]

---Its cells, in order. Any other field is the plugin's own, and comes back with a click.
---@class Row
---@field [integer] string|number
---@field icon Icon?
---@field color Color?
---@field tooltip string?
---@field selected boolean?

---@class ShapeOptions
---@field color Color?
---@field height number? Metres above the place.
---@field through_walls boolean? Whether it is seen even where something is in the way.

---@class Panel
---@field open fun()
---@field close fun()
---@field toggle fun()

plugin = {}

---As its manifest has it.
---@type string
plugin.name = ""

---Add a panel. While it is open, `build` is called again whenever any of the plugin has run.
---@param title string
---@param build fun(): Widgets
---@param options {width: number?, open: boolean?}? `open = false` keeps it closed until it is first opened.
---@return Panel
function plugin.panel(title, build, options) end

---Draw in the world. `build` is called again whenever any of the plugin has run.
---@param build fun(): Shapes
function plugin.world(build) end

---Draw on the radar.
---@param build fun(): Shapes
function plugin.radar(build) end

---Draw on the map.
---@param build fun(): Shapes
function plugin.map(build) end

---Add to items' tooltips.
---@param describe fun(item: Object): string?
function plugin.tooltip(describe) end

---Take the lines that begin with a slash and this word.
---@param name string
---@param help string
---@param handler fun(rest: string)
function plugin.command(name, help, handler) end

---Take a key, such as "Ctrl+K", unless the player has bound it.
---@param keys string
---@param help string
---@param handler fun()
function plugin.hotkey(keys, help, handler) end

---See each line of chat before it is shown. False hides it, and a text takes the place of its `text`.
---@param filter fun(line: Event): (string|boolean)?
function plugin.filter(filter) end

---Run a function beside the rest, from the next tick.
---@param work function
function plugin.spawn(work) end

---Run a function again and again, after a wait each time. With none, the panels are just built again.
---@param seconds number
---@param work function?
function plugin.every(seconds, work) end

---Whether the plugin may act now, and if not, why.
---@return boolean, string?
function plugin.may_act() end

---The text of one of the plugin's own files. This and the next three need the permission "files".
---@param name string
---@return string?, string?
function plugin.read(name) end

---Replace a file whole, and give its path.
---@param name string
---@param text string
---@return string?, string?
function plugin.write(name, text) end

---Add to the end of a file, and give its path.
---@param name string
---@param text string
---@return string?, string?
function plugin.append(name, text) end

---The names of the plugin's own files.
---@return string[]?, string?
function plugin.files() end

ui = {}

---@param text string|number
---@param options {color: Color?}?
---@return Widget
function ui.text(text, options) end

---@param text string|number
---@param options {color: Color?}?
---@return Widget
function ui.heading(text, options) end

---Small and faint.
---@param text string|number
---@param options {color: Color?}?
---@return Widget
function ui.hint(text, options) end

---A name at the left, and its value at the right.
---@param name string
---@param value string|number
---@return Widget
function ui.value(name, value) end

---With no function, it is disabled.
---@param label string
---@param on_click (function|false)?
---@return Widget
function ui.button(label, on_click) end

---@param label string
---@param checked boolean
---@param on_change fun(checked: boolean)
---@return Widget
function ui.checkbox(label, checked, on_change) end

---A line to type in.
---@param label string
---@param text string
---@param on_change fun(text: string)
---@param on_enter fun(text: string)?
---@return Widget
function ui.field(label, text, on_change, on_enter) end

---@param fraction number From 0 to 1.
---@param label string?
---@param options {color: Color?}?
---@return Widget
function ui.bar(fraction, label, options) end

---@param icon Icon?
---@param options {size: number?}?
---@return Widget
function ui.icon(icon, options) end

---@return Widget
function ui.separator() end

---Widgets side by side.
---@param widgets Widgets
---@return Widget
function ui.row(widgets) end

---@param tabs (Tab|false)[]
---@return Widget
function ui.tabs(tabs) end

---@param name string
---@param widgets Widgets
---@return Tab
function ui.tab(name, widgets) end

---Rows that scroll. Only those in sight are drawn.
---@param rows (Row|string)[]
---@param on_click fun(row: unknown, number: integer)?
---@param options {height: number?}?
---@return Widget
function ui.list(rows, on_click, options) end

---A list with headings.
---@param headings string[]
---@param rows Row[]
---@param on_click fun(row: unknown, number: integer)?
---@param options {height: number?}?
---@return Widget
function ui.table(headings, rows, on_click, options) end

---A picture that is as wide as its panel.
---@param name string For screen readers and tests.
---@param strokes (Stroke|Stroke[]|false)[]
---@param on_click fun(x: number, y: number)?
---@param options {height: number?}?
---@return Widget
function ui.canvas(name, strokes, on_click, options) end

canvas = {}

---@param points Spot[]
---@param options {color: Color?}?
---@return Stroke
function canvas.line(points, options) end

---@param corner Spot
---@param opposite Spot
---@param options {color: Color?}?
---@return Stroke
function canvas.rectangle(corner, opposite, options) end

---@param centre Spot
---@param radius number In points of the screen.
---@param options {color: Color?}?
---@return Stroke
function canvas.circle(centre, radius, options) end

---@param centre Spot
---@param text string|number
---@param options {color: Color?}?
---@return Stroke
function canvas.text(centre, text, options) end

draw = {}

---@param places Place[]
---@param options ShapeOptions?
---@return Shape
function draw.line(places, options) end

---@param place Place
---@param radius number Metres.
---@param options ShapeOptions?
---@return Shape
function draw.ring(place, radius, options) end

---@param place Place
---@param text string|number
---@param options ShapeOptions?
---@return Shape
function draw.label(place, text, options) end

---@param place Place
---@param options ShapeOptions?
---@return Shape
function draw.marker(place, options) end

---Declare a test in a plugin's test.lua. It has a new world, a new character and a new start of the plugin.
---@param name string
---@param options {veteran: boolean?, refuse: ("act"|"files")[]?}
---@param body function
---@overload fun(name: string, body: function)
function test(name, options, body) end

---What a test has in place of a window. Each function first lets the plugin catch up.
screen = {}

---All that the open panels show, on all their tabs, with a line for each widget and row.
---@return string
function screen.text() end

---@param words string
---@return boolean
function screen.shows(words) end

---Wait until some words are shown, and fail if they never are.
---@param words string
---@param seconds number? 60 unless it is given.
function screen.expect(words, seconds) end

---What a value, a field, a checkbox or a bar holds.
---@param label string
---@return unknown
function screen.value(label) end

---The cells of the first list or table, or of a later one.
---@param number integer?
---@return string[][]
function screen.rows(number) end

---@param layer ("world"|"radar"|"map")?
---@return {shape: string, places: string[], text: string?, radius: number?, through_walls: boolean}[]
function screen.shapes(layer) end

---The lines that the chat has shown since the last call.
---@return string
function screen.chat() end

---What the plugin adds to an item's tooltip.
---@param item Target
---@return string
function screen.tooltip(item) end

---Click a button, a checkbox, the first row that has this cell, or a spot on a canvas.
---@param label string
---@param x number?
---@param y number?
function screen.click(label, x, y) end

---Put a text in a field.
---@param label string
---@param text string
function screen.fill(label, text) end

---Put a text in a field, and press Enter.
---@param label string
---@param text string
function screen.enter(label, text) end

---@param keys string
function screen.press(keys) end

---@param title string
function screen.open(title) end

---@param title string
function screen.close(title) end

---Stop the plugin and start it again, as a new login does. Its stores are kept.
function screen.restart() end

---Hold the key that walks backwards, as the player.
---@param seconds number
function screen.steer(seconds) end
