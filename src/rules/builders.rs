//! Macros for settings that are built in `const fn`.

/// A `const` builder and a getter for each setting that takes any value of its type.
macro_rules! plain_settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $builder:ident, $getter:ident;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $builder(self, $field: $type) -> Self {
            Self { $field, ..self }
        }

        #[doc = concat!("What [`", stringify!($builder), "`](Self::", stringify!($builder), ") sets.")]
        #[inline]
        #[must_use]
        pub const fn $getter(&self) -> $type {
            self.$field
        }
    )*};
}

/// `?` for a `const fn`.
macro_rules! const_try {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Unwraps a built-in table while compiling, so a mistake in one fails the build.
macro_rules! built_in {
    ($result:expr) => {
        const {
            match $result {
                Ok(value) => value,
                Err(_) => panic!("a built-in table is invalid"),
            }
        }
    };
}

pub(crate) use {built_in, const_try, plain_settings};
