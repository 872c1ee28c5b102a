//! Enums whose variants Prolog names with atoms.

/// Declares such an enum, with `of` to read a name and `name` to give one.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($(#[$mark:meta])* $variant:ident $name:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $kind { $($(#[$mark])* $variant),* }

        #[allow(dead_code, reason = "some are only read, and some only written")]
        impl $kind {
            pub fn of(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

pub(crate) use named;
