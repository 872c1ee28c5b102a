//! Rational numbers against dashu's own arithmetic, and to and from the host.

use std::collections::HashSet;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use grevy::{Engine, Rational, Term, View};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::api::{all, error, loaded};

/// Products of few primes, which often cancel, on both sides of a machine word.
fn random_fraction(random: &mut Pcg64) -> RBig {
    let [numerator, denominator] = [(); 2].map(|()| {
        let most = [1, 3, 30][random.random_range(0..3)];
        [2u8, 3, 5, 7]
            .map(|prime| UBig::from(prime).pow(random.random_range(0..most)))
            .into_iter()
            .product::<UBig>()
    });
    RBig::from_parts(IBig::from(numerator) * random.random_range(-3..=3), denominator)
}

fn rational(value: &RBig) -> Rational {
    let [numerator, denominator] = [value.numerator().to_string(), value.denominator().to_string()];
    Rational::new(numerator.parse().unwrap(), denominator.parse().unwrap()).unwrap()
}

#[test]
fn arithmetic_and_order_are_those_of_fractions() {
    let mut engine = loaded(
        "results(A, B, [S, D, P, Q, C, F, R, M], Order) :-
            S is A + B, D is A - B, P is A * B, Q is A rdiv B, C is B * 1r2 ^ -3, F is floor(A), R is round(A), M is max(A, B),
            compare(Order, A, B), ( A < B -> Order == (<) ; A =:= B -> Order == (=) ; Order == (>) ).",
    );
    let goal = engine.prepare("results(A, B, Values, Order)").unwrap();
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| random_fraction(&mut random));
        let b = if b.is_zero() { RBig::ONE } else { b };
        let answer =
            engine.run(&goal).bind("A", rational(&a)).bind("B", rational(&b)).next().unwrap().unwrap();
        let (floor, round, max) = (a.floor().into(), a.round().into(), (&a).max(&b).clone());
        let expected = [&a + &b, &a - &b, &a * &b, &a / &b, &b * RBig::from(8), floor, round, max];
        // The digits show a result that is not in lowest terms.
        let digits = expected.map(|value| value.to_string().replace('/', "r")).join(",");
        assert_eq!(answer.get::<Term>("Values").unwrap().to_string(), format!("[{digits}]"), "{a} and {b}");
        assert_eq!(answer.get::<String>("Order").unwrap(), ["<", "=", ">"][(a.cmp(&b) as i8 + 1) as usize]);
        assert_eq!(Term::from(rational(&a)).cmp(&rational(&b).into()), a.cmp(&b));
    }
}

#[test]
fn text_roots_digits_and_floats_lead_back_to_the_number() {
    let mut engine = loaded(
        "holds(X, N) :-
            term_to_atom(X, Text), atom_number(Text, Read), Read == X,
            Root is (abs(X) ^ N) ^ (1 rdiv N), Root =:= abs(X), rational(Root),
            Power is numerator(X) ^ 2 + N, nth_integer_root_and_remainder(N, Power, Low, Rest), Rest >= 0, (Low + 1) ^ N > Power,
            Float is float(X), Float =:= float(rationalize(Float)), cmpr(Float, rational(Float)) =:= 0,
            (   integer(X)
            ->  true
            ;   format(codes(Codes), '~*f', [N, X]), delete(Codes, 0'., Digits), number_codes(Scaled, Digits),
                Scaled =:= round(X * 10 ^ N)
            ).",
    );
    let goal = engine.prepare("holds(X, N)").unwrap();
    let mut random = Pcg64::seed_from_u64(2);
    for _ in 0..300 {
        let (value, degree) = (rational(&random_fraction(&mut random)), random.random_range(1..40));
        assert!(
            engine.run(&goal).bind("X", value.clone()).bind("N", degree).succeeds().unwrap(),
            "{value}, {degree}"
        );
    }
}

#[test]
fn a_host_gives_and_takes_them() {
    let mut engine = Engine::new();
    engine.register("negated", |value: Rational| -value).unwrap();
    let third = Rational::new(1.into(), 3.into()).unwrap();
    assert_eq!(all::<Rational>(&mut engine, "negated(-2r6, X)"), std::slice::from_ref(&third));
    assert_eq!(all::<i64>(&mut engine, "negated(4, X)"), [-4]);
    assert_eq!(all::<f64>(&mut engine, "X = 1r4"), [0.25]);
    assert!(error(&mut engine, "negated(0.5, _)").to_string().contains("rational"));
    assert!(engine.query("X = 1r2").unwrap().next().unwrap().unwrap().get::<i64>("X").is_err());
    assert_eq!(Rational::new(1.into(), 0.into()), None);

    let term = Term::compound(
        "f",
        [Term::from(u128::MAX), Term::list([third.clone().into(), "2r7".parse().unwrap()])],
    );
    assert_eq!(term.to_string(), format!("f({},[1r3,2r7])", u128::MAX));
    assert!(matches!("2r6".parse::<Term>().unwrap().view(), View::Rational(value) if value == third));
    assert_eq!(
        HashSet::from(["1r3", "2r6", "1r2", "0.5"].map(|text| text.parse::<Term>().unwrap())).len(),
        3
    );
}

#[test]
fn a_numeral_past_the_size_limit_is_a_syntax_error() {
    let numeral = format!("{0}r{0}", "7".repeat(1_300_000));
    assert!(numeral.parse::<Term>().unwrap_err().to_string().contains("too many digits"));
}
