-- How monsters take to the party, on 2d6. A house rule replaces the table by declaring its own called reaction.
local reaction = rules.module("reaction", "A roll of 2d6 says how monsters take to the party.")
reaction:credit("Tom Moldvay, Basic D&D")

-- A modified roll past either end takes the nearest row.
reaction:table("reaction", "2d6", {
  { "2", "attack" },
  { "3-5", "hostile" },
  { "6-8", "uncertain" },
  { "9-11", "open" },
  { "12", "friendly" },
}, "How monsters take to the party.")

reaction:command("reaction [<modifier>]", "Rolls for how monsters take to the party.", function(e)
  fight.roll_on("reaction", nil, nil, e.modifier)
end)
