test("an item is found on another character, until it is given up", function()
  local first = bot:me().name
  assert(bot:drop("Lead Scarab"))
  bot:sleep(10)
  assert(bot:create_character("Second"))
  bot:sleep(10)
  screen.fill("Name, spell or character", "WAND")
  assert(#screen.rows() == 2 and screen.shows("Wand | " .. first) and screen.shows("Wand | Second"), screen.text())
  screen.fill("Name, spell or character", "scarab")
  assert(#screen.rows() == 1 and screen.rows()[1][2] == "Second", screen.text())
  assert(screen.tooltip("Pyreal") == first .. " has 500")
  assert(bot:command("/find sword second"))
  assert(screen.chat():find("1 found"))
end)

test("a veteran's items are found by their spells", { veteran = true }, function()
  local amulet
  for _, item in ipairs(bot:inventory()) do
    if item.equipped and item.name == "Amulet" then amulet = item end
  end
  local appraisal = bot:examine(amulet)
  bot:sleep(120)
  screen.fill("Name, spell or character", appraisal.spells[1])
  assert(#screen.rows() < 50 and screen.shows(amulet.full_name), screen.text())
  screen.click("Save as CSV")
  assert(screen.chat():find("Saved .*items.csv"))
end)

test("without leave to write, nothing is saved", { refuse = { "files" } }, function()
  screen.click("Save as CSV")
  assert(screen.chat():find("Not saved: the player has not given"))
end)
