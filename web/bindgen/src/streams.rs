//! Deals a module's bytes into streams that pack better apart. `web/src/engine/streams.ts` joins them again.
//!
//! Two pieces of code often differ only in their locals, offsets and labels, and without those they match at length.
//! The streams are the custom sections of a module that has nothing else.
//!
//! Nothing is parsed: a byte is taken for an opcode unless it is an operand of the one before. Where that is wrong, as
//! inside a float, a little compression is lost and nothing more.

use std::error::Error;

use walrus::{Module, ModuleConfig, RawCustomSection};

const CODE_SECTION: u8 = 10;

/// What follows an opcode. Each operand is a number in LEB128.
enum Operands {
    None = 0,
    Number = 1,
    Local = 2,
    Label = 3,
    /// An alignment and an offset.
    Address = 4,
}

fn operands(opcode: u8) -> Operands {
    match opcode {
        // br, br_if
        0x0c | 0x0d => Operands::Label,
        // call, return_call, i32.const, i64.const
        0x10 | 0x12 | 0x41 | 0x42 => Operands::Number,
        // local.get, local.set, local.tee
        0x20..=0x22 => Operands::Local,
        // The loads and stores.
        0x28..=0x3e => Operands::Address,
        _ => Operands::None,
    }
}

pub fn split(module: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut config = ModuleConfig::new();
    config.generate_producers_section(false);
    let mut carrier = Module::with_config(config);
    for data in sections(module).ok_or("the module has no code, or is cut short")? {
        carrier.customs.add(RawCustomSection { name: "grevy".into(), data });
    }
    Ok(carrier.emit_wasm())
}

/// The operands of each opcode, the four streams, and what follows the code.
fn sections(module: &[u8]) -> Option<[Vec<u8>; 6]> {
    let data_length = after_code(module)?.len();
    let [mut opcodes, mut locals, mut offsets, mut labels] = <[Vec<u8>; 4]>::default();
    let mut rest = module;
    while rest.len() > data_length {
        let opcode = *rest.split_off_first()?;
        opcodes.push(opcode);
        match operands(opcode) {
            Operands::None => {}
            Operands::Number => opcodes.extend(take_number(&mut rest)?),
            Operands::Local => locals.extend(take_number(&mut rest)?),
            Operands::Label => labels.extend(take_number(&mut rest)?),
            Operands::Address => {
                opcodes.extend(take_number(&mut rest)?);
                offsets.extend(take_number(&mut rest)?);
            }
        }
    }
    let table = (0..=u8::MAX).map(|opcode| operands(opcode) as u8).collect();
    Some([table, opcodes, locals, offsets, labels, rest.to_vec()])
}

fn after_code(module: &[u8]) -> Option<&[u8]> {
    // The magic number and the version come first.
    let mut rest = module.get(8..)?;
    loop {
        let section = *rest.split_off_first()?;
        let size =
            take_number(&mut rest)?.iter().rfold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        rest = rest.get(size..)?;
        if section == CODE_SECTION {
            return Some(rest);
        }
    }
}

fn take_number<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    bytes.split_off(..=bytes.iter().position(|&byte| byte < 0x80)?)
}
