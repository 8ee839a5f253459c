-- A jump's height follows retail's formula, for a Jump skill of 100.
for power, height in pairs { [0] = 0.35, [1] = 1.636 } do
  local peak = 0
  together(function() assert(bot:jump(power)) end, function()
    for _ = 1, 90 do
      peak = math.max(peak, bot:me().pos[3] - 94.005)
      bot:sleep(0)
    end
  end)
  assert(math.abs(peak - height) < 0.02, peak)
  assert(bot:me().pos[3] == 94.005)
end
