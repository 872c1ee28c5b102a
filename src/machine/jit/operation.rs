//! The operations that instructions are lowered to. Each is one machine instruction or a few, on any processor.

/// A machine register, by its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register(pub u8);

/// Temporaries. The first holds the next instruction's address when native code ends.
pub(super) const T0: Register = Register(0);
pub(super) const T1: Register = Register(1);
pub(super) const T2: Register = Register(2);
pub(super) const MACHINE: Register = Register(3);
/// The address of the heap, and its top in bytes.
pub(super) const HEAP: Register = Register(4);
pub(super) const TOP: Register = Register(5);
/// The inferences that are left until the next poll.
pub(super) const COUNTDOWN: Register = Register(6);
pub(super) const FRAME: Register = Register(7);
pub(super) const CHOICEPOINT: Register = Register(8);
/// The address of the trail's top.
pub(super) const TRAIL: Register = Register(14);
/// The first of the abstract machine's registers. The others stay in memory.
pub(super) const ARGUMENTS: [Register; 5] =
    [Register(9), Register(10), Register(11), Register(12), Register(13)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(pub usize);

/// The word at the sum of the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Memory {
    pub base: Register,
    pub index: Option<Register>,
    pub offset: i32,
}

impl Register {
    pub const fn at(self, offset: i32) -> Memory {
        Memory { base: self, index: None, offset }
    }

    pub const fn indexed(self, index: Self, offset: i32) -> Memory {
        Memory { base: self, index: Some(index), offset }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Register(Register),
    Constant(i64),
    Memory(Memory),
}

impl From<Register> for Source {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl From<i64> for Source {
    fn from(constant: i64) -> Self {
        Self::Constant(constant)
    }
}

impl From<Memory> for Source {
    fn from(memory: Memory) -> Self {
        Self::Memory(memory)
    }
}

/// `Below` and `Above` are for numbers with no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Below,
    NotBelow,
    Above,
    NotAbove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shift {
    Left,
    Right,
    RightSigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FloatBinary {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Place(Label),
    Move(Register, Source),
    /// The first register becomes the second plus the number.
    Offset(Register, Register, i32),
    Store(Memory, Register),
    StoreConstant(Memory, i32),
    /// These two take 32 bits, with no sign.
    LoadHalf(Register, Memory),
    StoreHalf(Memory, Register),
    LoadByte(Register, Memory),
    Apply(Binary, Register, Source),
    /// Adds, subtracts or multiplies, and jumps if that overflows.
    Checked(Binary, Register, Source, Label),
    /// By the number, or else by `T1`.
    Shift(Shift, Register, Option<u8>),
    /// Divides `T0` by `T1`, towards zero. The quotient goes to `T0` and the remainder to `T2`.
    Divide,
    /// Replaces an integer with the bits of the nearest float.
    ToFloat(Register),
    /// Applies to the floats whose bits are in `T0` and `T1`, into `T0`.
    ApplyToFloats(FloatBinary),

    Jump(Label),
    Branch(Condition, Register, Source, Label),
    /// Jumps if whether the register has any of these bits is as stated.
    BranchOnBits {
        register: Register,
        bits: u8,
        has_any: bool,
        to: Label,
    },
    /// Compares the floats in `T0` and `T1` by one of the conditions with a sign.
    BranchOnFloats {
        condition: Condition,
        to: Label,
        if_nan: Label,
    },
    /// Subtracts from a register, and jumps if the result is negative.
    Spend(Register, Source, Label),
    /// The same for a 32-bit number in memory.
    SpendHalf(Memory, i32, Label),
    /// Jumps to the address that is stored there.
    JumpThrough(Memory),
    /// Calls the routine whose address is stored there, and which calls no other.
    CallThrough(Memory),
    Return,
}

impl Operation {
    /// The label that it may jump to, apart from that for a NaN.
    pub fn destination(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump(to)
            | Self::Checked(.., to)
            | Self::Branch(.., to)
            | Self::BranchOnBits { to, .. }
            | Self::BranchOnFloats { to, .. }
            | Self::Spend(.., to)
            | Self::SpendHalf(.., to) => Some(to),
            _ => None,
        }
    }
}

/// Machine code, and the offset in it of each label that has been placed.
pub(super) struct Assembled {
    pub bytes: Vec<u8>,
    pub offsets: Vec<Option<usize>>,
}
