package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// runQuickly runs a simple function whose registers start at stack[base], and
// leaves its results from stack[base-1] on. Each case does what gopher-lua's does.
func (vm *VM) runQuickly(c *callee, base int) (int, error) {
	code, reg := c.code, vm.quick.stack[base:]
	open := 0 // one past the last register of a call that gave any number of results
	// Work is paid for by the function and by the turn of a loop, not by the instruction.
	err := vm.pay(len(code))
	for pc := 0; err == nil; pc++ {
		switch in := &code[pc]; int(in.op) {
		case lua.OP_MOVE:
			reg[in.a] = reg[in.b]
		case lua.OP_LOADK:
			reg[in.a] = in.kb
		case lua.OP_LOADBOOL:
			reg[in.a] = lua.LBool(in.b != 0)
			pc += min(int(in.c), 1)
		case lua.OP_LOADNIL:
			for i := in.a; i <= in.b; i++ {
				reg[i] = lua.LNil
			}
		case lua.OP_GETUPVAL:
			reg[in.a] = c.fn.Upvalues[in.b].Value()
		case lua.OP_GETGLOBAL:
			reg[in.a] = c.fn.Env.RawGetString(in.key.Name)
		case lua.OP_GETTABLEKS:
			reg[in.a], err = vm.field(reg[in.b], in)
		case lua.OP_SELF:
			self := reg[in.b]
			reg[in.a], err = vm.field(self, in)
			reg[in.a+1] = self
		case lua.OP_GETTABLE:
			reg[in.a], err = vm.item(reg[in.b], operand(reg, in.c, in.kc))
		case lua.OP_SETTABLE:
			err = vm.store(in, reg[in.a], operand(reg, in.b, in.kb), operand(reg, in.c, in.kc))
		case lua.OP_NEWTABLE:
			reg[in.a] = vm.mother.CreateTable(int(in.b), int(in.c))
			vm.fuel -= costOfField * int(in.c)
		case lua.OP_SETLIST:
			table, count := reg[in.a].(*lua.LTable), counted(in.b, 0, open-int(in.a)-1)
			for i := 1; i <= count; i++ {
				table.RawSetInt((int(in.c)-1)*lua.FieldsPerFlush+i, reg[int(in.a)+i])
			}
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
			reg[in.a], err = vm.calculate(int(in.op), operand(reg, in.b, in.kb), operand(reg, in.c, in.kc))
		case lua.OP_UNM:
			reg[in.a], err = vm.negate(operand(reg, in.b, in.kb))
		case lua.OP_LEN:
			reg[in.a], err = vm.length(operand(reg, in.b, in.kb))
		case lua.OP_NOT:
			reg[in.a] = lua.LBool(!truth(reg[in.b]))
		case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
			var holds bool
			if holds, err = vm.compare(int(in.op), operand(reg, in.b, in.kb), operand(reg, in.c, in.kc)); holds == (in.a == 0) {
				pc++
			} else {
				pc += int(in.jump)
			}
		case lua.OP_TEST:
			if truth(reg[in.a]) == (in.c == 0) {
				pc++
			} else {
				pc += int(in.jump)
			}
		case lua.OP_TESTSET:
			if truth(reg[in.b]) == (in.c == 0) {
				pc++
			} else {
				reg[in.a] = reg[in.b]
			}
		case lua.OP_JMP:
			if pc += int(in.b); in.b < 0 {
				err = vm.pay(int(-in.b))
			}
		case lua.OP_CALL, lua.OP_TAILCALL:
			var results int
			results, err = vm.call(in, reg[in.a], base+int(in.a), counted(in.b, 1, open-int(in.a)-1))
			if open = int(in.a) + results; int(in.op) == lua.OP_TAILCALL {
				return copy(vm.quick.stack[base-1:], reg[in.a:open]), err
			}
			for i := open; i < int(in.a+in.c)-1; i++ {
				reg[i] = lua.LNil
			}
		case lua.OP_RETURN:
			count := counted(in.b, 1, open-int(in.a))
			for i := range count {
				vm.quick.stack[base-1+i] = reg[int(in.a)+i]
			}
			return count, nil
		case lua.OP_FORPREP:
			reg[in.a] = Number(float64(reg[in.a].(lua.LNumber) - reg[in.a+2].(lua.LNumber)))
			pc += int(in.b)
		case lua.OP_FORLOOP:
			limit, step := reg[in.a+1].(lua.LNumber), reg[in.a+2].(lua.LNumber)
			next := reg[in.a].(lua.LNumber) + step
			if step > 0 && next <= limit || step <= 0 && next >= limit {
				reg[in.a] = Number(float64(next))
				reg[in.a+3] = reg[in.a]
				pc += int(in.b)
				err = vm.pay(int(-in.b))
			}
		case lua.OP_TFORLOOP:
			if err = vm.iterate(in, reg[in.a:], base+int(in.a)); reg[in.a+3] == lua.LNil {
				pc++
			} else {
				reg[in.a+2] = reg[in.a+3]
			}
		}
	}
	return 0, err
}

func (vm *VM) pay(steps int) error {
	if vm.fuel -= steps; vm.fuel < 0 {
		return vm.refuelQuickly()
	}
	return nil
}

func operand(reg []lua.LValue, index int32, constant lua.LValue) lua.LValue {
	if constant != nil {
		return constant
	}
	return reg[index]
}

// counted reads an operand that is a count plus a bias, or 0 for however many there are.
func counted(operand int32, bias, available int) int {
	if operand == 0 {
		return available
	}
	return int(operand) - bias
}

func truth(value lua.LValue) bool {
	switch value := value.(type) {
	case lua.LBool:
		return bool(value)
	case *lua.LNilType:
		return false
	}
	return true
}

func (vm *VM) call(in *instruction, called lua.LValue, at, args int) (int, error) {
	fn, ok := called.(*lua.LFunction)
	switch {
	case !ok:
		return vm.callSlowly(called, at, args)
	case fn == ipairsFunction && args == 1 && plainTable(vm.quick.stack[at+1]) != nil:
		vm.quick.stack[at], vm.quick.stack[at+2] = nextItem, Number(0)
		return 3, nil
	case in.callee == nil || in.callee.fn != fn:
		in.callee = vm.calleeOf(fn)
	}
	return vm.callQuickly(in.callee, at, args)
}

// iterate takes one turn of a "for ... in", whose iterator, state and control are loop[0:3].
func (vm *VM) iterate(in *instruction, loop []lua.LValue, at int) error {
	index, counting := loop[2].(lua.LNumber)
	results := 2
	if table := plainTable(loop[1]); table != nil && counting && loop[0] == lua.LValue(nextItem) {
		if loop[3], loop[4] = Number(float64(index+1)), table.RawGetInt(int(index)+1); loop[4] == lua.LNil {
			results = 0
		}
	} else {
		var err error
		copy(loop[3:], loop[:3])
		if results, err = vm.call(in, loop[3], at+3, 2); err != nil {
			return err
		}
	}
	for i := results; i < int(in.c); i++ {
		loop[3+i] = lua.LNil
	}
	return nil
}

// plainTable returns nil for anything but a table with no metatable.
func plainTable(value lua.LValue) *lua.LTable {
	if table, ok := value.(*lua.LTable); ok {
		if _, plain := table.Metatable.(*lua.LNilType); plain {
			return table
		}
	}
	return nil
}

func (vm *VM) field(owner lua.LValue, in *instruction) (lua.LValue, error) {
	if object := ObjectOf(owner); object != nil {
		if in.class != object.Class {
			in.class, in.table, in.member, in.key.Found = object.Class, nil, object.Class.Methods[in.key.Name], nil
		}
		if in.member != nil {
			return in.member, nil
		}
		return object.Class.Get(object.Self, &in.key)
	}
	table, isTable := owner.(*lua.LTable)
	switch {
	case isTable && table == in.table:
		return in.member, nil
	case plainTable(owner) != nil && len(in.key.Name) <= longestQuickString:
		return table.RawGetString(in.key.Name), nil
	}
	value, err := vm.operate("index", owner, in.kc)
	if err == nil && membersOf(owner) != nil {
		in.class, in.table, in.member = nil, table, value
	}
	return value, err
}

func isLong(value lua.LValue) bool {
	text, ok := value.(lua.LString)
	return ok && len(text) > longestQuickString
}

func (vm *VM) item(owner, key lua.LValue) (lua.LValue, error) {
	if table := plainTable(owner); table != nil && !isLong(key) {
		return table.RawGet(key), nil
	}
	return vm.operate("index", owner, key)
}

// store sees only the keys that the rewrite found harmless; the rest go through "(store)".
func (vm *VM) store(in *instruction, owner, key, value lua.LValue) error {
	if name, named := key.(lua.LString); named && len(name) <= longestQuickString {
		if object := ObjectOf(owner); object != nil && object.Class.Set != nil {
			if in.class != object.Class || in.key.Name != string(name) {
				in.class, in.key = object.Class, Key{Name: string(name)}
			}
			return object.Class.Set(object.Self, &in.key, value)
		}
		if table := plainTable(owner); table != nil {
			table.RawSetString(string(name), value)
			return nil
		}
	}
	_, err := vm.operate("store", owner, key, value)
	return err
}

var operatorNames = [...]string{
	lua.OP_ADD: "+", lua.OP_SUB: "-", lua.OP_MUL: "*", lua.OP_DIV: "/", lua.OP_MOD: "%", lua.OP_POW: "^",
	lua.OP_EQ: "==", lua.OP_LT: "<", lua.OP_LE: "<=",
}

func (vm *VM) calculate(op int, left, right lua.LValue) (lua.LValue, error) {
	x, leftIsNumber := left.(lua.LNumber)
	if y, ok := right.(lua.LNumber); ok && leftIsNumber {
		switch op {
		case lua.OP_ADD:
			return Number(float64(x + y)), nil
		case lua.OP_SUB:
			return Number(float64(x - y)), nil
		case lua.OP_MUL:
			return Number(float64(x * y)), nil
		case lua.OP_DIV:
			return Number(float64(x / y)), nil
		case lua.OP_MOD:
			if x >= 0 && y >= 1 && x < math.MaxInt32 && y < math.MaxInt32 && x == lua.LNumber(int(x)) && y == lua.LNumber(int(y)) {
				return Number(int(x) % int(y)), nil
			}
		}
	}
	return vm.operate(operatorNames[op], left, right)
}

func (vm *VM) negate(value lua.LValue) (lua.LValue, error) {
	if n, ok := value.(lua.LNumber); ok && n != 0 {
		return Number(float64(-n)), nil
	}
	return vm.operate("negate", value)
}

func (vm *VM) length(value lua.LValue) (lua.LValue, error) {
	if table := plainTable(value); table != nil {
		return Number(table.Len()), nil
	}
	return vm.operate("length", value)
}

func (vm *VM) compare(op int, left, right lua.LValue) (bool, error) {
	switch x := left.(type) {
	case lua.LNumber:
		if y, ok := right.(lua.LNumber); ok || op == lua.OP_EQ {
			return ok && (x == y && op != lua.OP_LT || x < y && op != lua.OP_EQ), nil
		}
	case lua.LString:
		if y, ok := right.(lua.LString); op == lua.OP_EQ && len(x) <= longestQuickString {
			return ok && x == y, nil
		}
	default:
		if table, isTable := left.(*lua.LTable); op == lua.OP_EQ && (!isTable || plainTable(table) != nil) {
			return left == right, nil
		}
	}
	holds, err := vm.operate(operatorNames[op], left, right)
	return err == nil && truth(holds), err
}
