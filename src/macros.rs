//! Declarations that many types have alike: errors, getters, builders and settings.

/// Makes a type an error, with a message for each variant that can name its fields.
macro_rules! error {
    ($type:ty: $($variant:pat $(if $guard:expr)? => $message:literal $(, $argument:expr)*;)+) => {
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self {
                    $($variant $(if $guard)? => write!(f, $message $(, $argument)*),)+
                }
            }
        }

        impl core::error::Error for $type {}
    };
}

/// A `const` method for each field, which reads it.
macro_rules! getters {
    ($($(#[$doc:meta])* $field:ident: $type:ty;)+) => {$(
        $(#[$doc])*
        pub const fn $field(&self) -> $type {
            self.$field
        }
    )+};
}

/// A `const` builder for each field, which takes any value of its type.
macro_rules! builders {
    ($($(#[$doc:meta])* $builder:ident($value:ident: $type:ty) => $field:ident;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $builder(mut self, $value: $type) -> Self {
            self.$field = $value;
            self
        }
    )+};
}

/// Declares a struct of settings. Each line is the one home of a setting: its docs, its type, the
/// value that leaves a game as it was before the setting existed, and its builder and getter.
/// The struct has [`NamedFields`](crate::stored::fields::NamedFields), so add settings at the end.
///
/// It only hands the lines on: to `named_fields!` for the struct, and to `setting!` for the methods.
macro_rules! settings {
    ($(#[$attribute:meta])* pub struct $name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty = $blank:expr $(, $kind:ident $methods:tt)?;)*
    }) => {
        $crate::stored::fields::named_fields! {
            $(#[$attribute])*
            pub struct $name { $(pub(crate) $field: $type = $blank,)* }
        }

        impl $name {
            $(setting! { $(#[$doc])* $field: $type $(, $kind $methods)? })*

            const IN_WORDS: &[$crate::rules::text::Setting<Self>] =
                &[$($crate::rules::text::setting_in_words!($field: $type)),*];
        }
    };
}

/// The `const` builder and the getter of one setting.
macro_rules! setting {
    // A setting that takes any value of its type.
    ($(#[$doc:meta])* $field:ident: $type:ty, plain($builder:ident, $getter:ident)) => {
        builders! { $(#[$doc])* $builder($field: $type) => $field; }
        setting! { $field: $type, checked($builder, $getter) }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty, time($builder:ident, $getter:ident)) => {
        $(#[$doc])*
        ///
        /// # Errors
        /// If it is over 4 seconds.
        pub const fn $builder(self, $field: core::time::Duration) -> Result<Self, $crate::SettingError> {
            match <$type>::new($field) {
                Ok($field) => Ok(Self { $field, ..self }),
                Err(error) => Err(error),
            }
        }

        #[doc = concat!("What [`", stringify!($builder), "`](Self::", stringify!($builder), ") sets.")]
        pub const fn $getter(&self) -> core::time::Duration {
            $crate::rules::nanos::duration(self.$field.0)
        }
    };
    // A setting whose builder has checks of its own, and is written out.
    ($field:ident: $type:ty, checked($builder:ident, $getter:ident)) => {
        #[doc = concat!("What [`", stringify!($builder), "`](Self::", stringify!($builder), ") sets.")]
        #[must_use]
        pub const fn $getter(&self) -> $type {
            self.$field
        }
    };
    // One whose getter is written out too.
    ($field:ident: $type:ty) => {};
}

/// Builders and getters for the fields of a struct that is not stored.
macro_rules! plain_settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $builder:ident, $getter:ident;)*) => {
        $(setting! { $(#[$doc])* $field: $type, plain($builder, $getter) })*
    };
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
