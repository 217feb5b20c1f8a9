package sandbox

import lua "github.com/yuin/gopher-lua"

// gopher-lua's instructions are: opcode (6 bits), A (8), C (9), B (9). Bx is C and B together.
const (
	operandMask  = 0x1ff
	constantBit  = 0x100
	jumpBias     = 1<<17 - 1
	spareForLoop = 3 // registers past the last, where a "for ... in" calls its iterator
)

// An instruction is one of gopher-lua's, unpacked, with what it found last time.
type instruction struct {
	op      uint8
	a, b, c int32
	kb, kc  lua.LValue // b and c, if they are constants
	key     Key        // the field named
	jump    int32      // after a test that passes: how far the jump that follows it goes

	class  *Class      // of the userdata last indexed
	table  *lua.LTable // or the library
	member lua.LValue  // the method or member found there
	callee *callee
}

// decode leaves code nil for a function that the quick path does not run.
func (c *callee) decode() {
	c.decoded = true
	chunk := chunkOf(c.fn)
	if chunk == nil || c.fn.Proto.IsVarArg != 0 {
		return
	}
	proto := c.fn.Proto
	code := make([]instruction, len(proto.Code))
	for pc, packed := range proto.Code {
		in := &code[pc]
		in.op, in.a = uint8(packed>>opcodeShift), int32(packed>>18&0xff)
		in.b, in.c = int32(packed&operandMask), int32(packed>>9&operandMask)
		if !in.resolve(c.fn, int32(packed&constantMask)) {
			return
		}
	}
	for pc := range code[:len(code)-1] {
		if next := code[pc+1]; next.op == uint8(lua.OP_JMP) && next.b >= 0 {
			code[pc].jump = 1 + next.b
		}
	}
	c.code, c.registers = code, int(proto.NumUsedRegisters)+spareForLoop
}

// resolve looks up what cannot change, and reports whether the quick path has the instruction.
func (in *instruction) resolve(fn *lua.LFunction, bx int32) bool {
	constant := func(operand int32) lua.LValue {
		if operand&constantBit == 0 {
			return nil
		}
		return fn.Proto.Constants[operand&^constantBit]
	}
	named := func(key lua.LValue) bool {
		text, ok := key.(lua.LString)
		in.key.Name = string(text)
		return ok
	}
	switch int(in.op) {
	case lua.OP_MOVEN: // the moves that it stands for follow it
		in.op = uint8(lua.OP_MOVE)
	case lua.OP_LOADK:
		in.kb = fn.Proto.Constants[bx]
	case lua.OP_GETGLOBAL:
		if named(fn.Proto.Constants[bx]); !chunkOf(fn).assigned[in.key.Name] {
			in.op, in.kb = uint8(lua.OP_LOADK), fn.Env.RawGetString(in.key.Name)
		}
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		if in.op, in.kc = uint8(lua.OP_GETTABLE), constant(in.c); named(in.kc) {
			in.op = uint8(lua.OP_GETTABLEKS)
		}
	case lua.OP_SELF:
		in.kc = constant(in.c)
		return named(in.kc)
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		in.op, in.kb, in.kc = uint8(lua.OP_SETTABLE), constant(in.b), constant(in.c)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW, lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		in.kb, in.kc = constant(in.b), constant(in.c)
	case lua.OP_UNM, lua.OP_LEN:
		in.kb = constant(in.b)
	case lua.OP_JMP, lua.OP_FORLOOP, lua.OP_FORPREP:
		in.b = bx - jumpBias
	case lua.OP_SETLIST:
		return in.c != 0
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_CONCAT, lua.OP_CLOSURE, lua.OP_CLOSE, lua.OP_VARARG:
		return false
	}
	return true
}
