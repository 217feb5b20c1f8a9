package sandbox

const (
	// maxRefunds is how often one budget can be topped up.
	maxRefunds = 100
	// The host keeps a record of honest work, so a refund also allows a byte of memory for so many instructions.
	refundedStepsPerByte = 8
)

// Refund gives back at most so many of the instructions that have been spent.
// What is left never exceeds the budget, so an endless loop ends as soon as ever.
func (vm *VM) Refund(instructions int) {
	if vm.refunds < maxRefunds {
		vm.refunds++
		vm.refunded = min(vm.refunded+instructions, vm.issued-vm.fuel)
		if vm.heapBefore != 0 {
			vm.heapBefore += uint64(instructions / refundedStepsPerByte)
		}
	}
}
