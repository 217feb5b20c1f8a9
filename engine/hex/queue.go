package hex

// candidate is a hex that a search has reached and not yet looked beyond.
type candidate struct {
	at      Hex
	spent   int
	outlook int // spent, plus the estimate of the rest
}

// before puts the earlier hex of a path first when outlooks tie, so that a hex
// knows all its cheapest approaches by the time it is expanded.
func (c candidate) before(d candidate) bool {
	if c.outlook != d.outlook {
		return c.outlook < d.outlook
	}
	if c.spent != d.spent {
		return c.spent < d.spent
	}
	return c.at < d.at
}

// queue is a binary heap. container/heap would allocate on every push.
type queue []candidate

func (q *queue) push(c candidate) {
	heap := append(*q, c)
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*q = heap
}

func (q *queue) pop() candidate {
	heap := *q
	first, last := heap[0], len(heap)-1
	heap[0], heap = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap
	return first
}
