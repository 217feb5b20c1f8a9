package sandbox

// maxRefunds is how often one budget can be topped up.
const maxRefunds = 100

// Refund gives back at most so many of the instructions that have been spent.
// What is left never exceeds the budget, so an endless loop ends as soon as ever.
func (vm *VM) Refund(instructions int) {
	if vm.refunds < maxRefunds {
		vm.refunds++
		vm.refunded = min(vm.refunded+instructions, vm.issued-vm.fuel)
	}
}
