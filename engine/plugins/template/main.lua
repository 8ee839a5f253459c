local kills = 0

bot:on("kill", function() kills = kills + 1 end)

plugin.panel("Kills", function()
  return {
    ui.value("Slain", kills),
    ui.bar(kills / 10, "Ten for the quest"),
    ui.button("Reset", function() kills = 0 end),
  }
end)
