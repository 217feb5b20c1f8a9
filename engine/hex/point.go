package hex

// point is a position or an offset, with x in columns and y in half hexes.
// Every center has whole coordinates, so no result depends on rounding.
type point struct{ x, y int }

// directions run clockwise from north.
var directions = [6]point{{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}}

func (h Hex) center() point {
	column := h.Column()
	return point{column, 2*h.Row() + 1 - column&1}
}

func (p point) row() int { return p.y >> 1 }

// hex is the hex centered on p, or zero off the grid.
func (p point) hex() Hex { return At(p.x, p.row()) }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }

// steps is the length of an offset in hexes.
func (p point) steps() int { return max(abs(p.x), (abs(p.x)+abs(p.y))/2) }

// dot is the scalar product on paper, where a column is √3 half hexes wide.
func (p point) dot(q point) int { return 3*p.x*q.x + p.y*q.y }

// cross grows with the distance of q from the line along p. Its sign is the side.
func (p point) cross(q point) int { return p.x*q.y - p.y*q.x }

func abs(n int) int { return max(n, -n) }
