//! Known values and errors, and the laws of integer division.

use dashu_int::IBig;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::syntax::{Operators, ReadOptions, read_term};
use crate::term::{Cell, Number, Store};

/// The value of a term, or the formal part of its error.
fn outcome(store: &mut Store, term: Cell, iso: bool) -> String {
    let result = match evaluate(store, term, &mut EvalContext::new(iso, &mut Pcg64::seed_from_u64(1))) {
        Ok(number) => store.number(&number),
        Err(fault) => {
            let ball = fault.into_ball(store, None).unwrap();
            store.cells().argument(ball, 0)
        }
    };
    store.view(result).to_string()
}

fn check(iso: bool, table: &str) {
    let mut store = Store::new();
    let operators = Operators::new(&mut store);
    for (text, expected) in table.split([';', '\n']).filter_map(|case| case.split_once(" = ")) {
        let term = read_term(text, &mut store, &operators, &ReadOptions::default()).unwrap().term;
        assert_eq!(outcome(&mut store, term, iso), expected, "{text}");
    }
}

#[test]
fn gives_swi_prologs_results() {
    check(
        false,
        r#"4/2 = 2; 7/2 = 3.5; 2**3 = 8; 2** -1 = 0.5; -1^ -3 = -1; 0^0 = 1; 2^1.0 = 2.0; 10**400/10**399 = 10
        -7//2 = -3; -7 mod 2 = 1; -7 rem 2 = -1; -7 div 2 = -4; 1<< -1 = 0; -1>>100 = -1; \ 5 = -6
        min_integer// -1 = 9223372036854775808; min_integer/ -1 = 9223372036854775808; min_integer mod -1 = 0
        abs(min_integer) = 9223372036854775808; 1<<64 = 18446744073709551616; -(2^70)>>(2^70) = -1
        max(1,1.0) = 1.0; min(nan,1) = 1; round(-0.5) = -1; truncate(1.0e20) = 100000000000000000000
        gcd(0,0) = 0; gcd(-4,6) = 2; lcm(-4,6) = 12; msb(1000) = 9; lsb(12) = 2; popcount(255) = 8
        powm(2,10,1000) = 24; getbit(5,2) = 1; "a" = 97; [a]+[1] = 98; round(log2(2**5000)) = 5000
        random(1) = 0; sign(random(2**100)) = 1; -inf = -1.0Inf
        1/0 = evaluation_error(zero_divisor); 0/0.0 = evaluation_error(undefined)
        sqrt(-1) = evaluation_error(undefined); 1e308*10 = evaluation_error(float_overflow)
        float(10**400) = evaluation_error(float_overflow); 1.5 mod 2 = type_error(integer,1.5)
        foo = type_error(evaluable,foo/0); pi(1) = type_error(evaluable,pi/1); 1+_ = instantiation_error
        msb(0) = domain_error(not_less_than_one,0); 2^(2^40) = resource_error(memory)
        1<<(2^70) = resource_error(memory); (1<<8000000)*(1<<8000000) = resource_error(memory)"#,
    );
}

#[test]
fn gives_the_standards_results() {
    check(
        true,
        "4/2 = 2.0; 2**3 = 8.0; 2^3 = 8; 0.0**0 = 1.0; round(-0.5) = 0; round(-0.6) = -1
        2^ -1 = type_error(float,2); floor(3) = type_error(float,3); [1] = type_error(evaluable,'.'/2)
        log(0) = evaluation_error(undefined); atan2(0,0) = evaluation_error(undefined)",
    );
}

#[test]
fn division_obeys_its_laws_on_both_sides_of_a_word() {
    let mut store = Store::new();
    let (mut random, mut unused) = (Pcg64::seed_from_u64(3), Pcg64::seed_from_u64(0));
    for _ in 0..20_000 {
        let mut pick = || {
            (random.random_range(-2..=2i128) << [0, 31, 60, 62, 63, 90][random.random_range(0..6)])
                + random.random_range(-2..=2)
        };
        let (a, b) = (pick(), pick());
        if b == 0 {
            continue;
        }
        let floor = a / b - i128::from(a % b != 0 && (a < 0) != (b < 0));
        let number = |value: i128| Number::from(IBig::from(value));
        let laws = [
            (Binary::IntegerDivide, a / b),
            (Binary::Rem, a % b),
            (Binary::Div, floor),
            (Binary::Mod, a - b * floor),
            (Binary::Subtract, a - b),
            (Binary::Xor, a ^ b),
            (Binary::BitAnd, a & b),
        ];
        for (function, expected) in laws {
            let found =
                function.apply(number(a), number(b), &mut store, &mut EvalContext::new(false, &mut unused));
            assert_eq!(found.unwrap(), number(expected), "{a} {function:?} {b}");
        }
    }
}

#[test]
fn deep_expressions_have_values_and_cyclic_ones_are_errors() {
    let mut store = Store::new();
    let one = Cell::small(1);
    let deep = (0..1_000_000)
        .fold(one, |sum, turn| store.named("+", &if turn % 2 == 0 { [sum, one] } else { [one, sum] }));
    assert_eq!(outcome(&mut store, deep, false), "1000001");
    let variable = store.variable();
    let cyclic = store.named("+", &[one, variable]);
    store.bind(variable, cyclic);
    assert!(outcome(&mut store, cyclic, false).contains("type_error(expression,"));
}

#[test]
fn every_function_is_found_by_its_name() {
    let mut store = Store::new();
    macro_rules! check {
        ($($kind:ident)*) => {$(
            for &(function, name) in $kind::ALL {
                let name = store.intern(name);
                assert_eq!($kind::of_atom(&store, name), Some(function));
            }
        )*};
    }
    check!(Constant Unary Binary);
}

#[test]
fn the_quick_ways_agree_with_the_evaluator() {
    let mut store = Store::new();
    let powers = [0, 1, 3, 53, 60, 61, 63, 64, 65, 127, 128, 200].map(|bits| IBig::ONE << bits);
    let integers = powers.iter().flat_map(|power| [power - 1, power + 1, power.clone(), -power, 1 - power]);
    let floats = [0.0, -0.0, 1.0, 0.5, -2.5, 9e15, 1e308, 5e-324, f64::INFINITY, f64::NAN].map(Number::Float);
    let rationals = ["1r3", "-7r2"].map(|text| crate::syntax::parse_number(text, false).unwrap());
    let numbers: Vec<Cell> =
        integers.map(Number::from).chain(floats).chain(rationals).map(|n| store.number(&n)).collect();
    let unary = "- abs sign float sqrt exp sin cos log truncate floor ceiling round integer";
    let binary = "+ - * / // mod rem div min max /\\ \\/ xor << >> ** ^ gcd";
    let mut compared = 0;
    let mut check = |store: &mut Store, name: &str, operands: &[Cell], dialect: Dialect| {
        let term = store.named(name, operands);
        let on_heap = Binary::of(name).filter(|_| operands.len() == 2);
        let results = [
            word_value(store.cells(), term, dialect).map(|word| word.term(store)),
            on_heap.and_then(|function| integer_result(store, function, operands[0], operands[1])),
        ];
        for quick in results.into_iter().flatten() {
            let (Dialect { iso, prefers_rationals }, random) = (dialect, &mut Pcg64::seed_from_u64(1));
            let value = evaluate(
                store,
                term,
                &mut EvalContext { prefers_rationals, ..EvalContext::new(iso, random) },
            );
            let same = value.is_ok_and(|value| {
                let value = store.number(&value);
                store.unify(value, quick)
            });
            assert!(same, "{} gave {}", store.view(term), store.view(quick));
            compared += 1;
        }
    };
    let dialects = [0, 1, 2, 3].map(|flags| Dialect { iso: flags & 1 == 1, prefers_rationals: flags > 1 });
    for (&a, dialect) in numbers.iter().flat_map(|a| dialects.map(|dialect| (a, dialect))) {
        unary.split(' ').for_each(|name| check(&mut store, name, &[a], dialect));
        for &b in &numbers {
            binary.split(' ').for_each(|name| check(&mut store, name, &[a, b], dialect));
            let word = |term| word_value(store.cells(), term, dialect);
            let quick = word(a).and_then(|a| a.compare(word(b)?)).or(store.cells().compare_big(a, b));
            let [a, b] = [a, b].map(|term| store.cells().number(term).unwrap());
            assert!(quick.is_none() || quick == a.compare(&b), "{a:?} and {b:?}");
        }
    }
    assert!(compared > 50_000);
}
