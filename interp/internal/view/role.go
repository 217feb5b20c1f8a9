package view

// Monster is the role of those whom the referee plays, and whose numbers players are not shown.
const Monster = "monster"
