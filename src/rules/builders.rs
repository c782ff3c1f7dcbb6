//! Macros for settings that are built in `const fn`.

/// Declares a struct of settings. Each line is the one home of a setting: its docs, its type, the
/// value that leaves a game as it was before the setting existed, and its builder and getter. Its
/// stored form, its words and its strategy follow from that.
/// The struct has [`NamedFields`](crate::stored::fields::NamedFields), so add settings at the end.
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[$doc:meta])* $field:ident: $type:ty = $blank:expr
            $(, $kind:ident($builder:ident, $getter:ident) $($least:literal..=$most:literal else $error:ident)?)?;
        )*}
    ) => {
        $crate::stored::fields::named_fields! {
            $(#[$attribute])*
            pub struct $name {
                $(pub(crate) $field: $type = $blank,)*
            }
        }

        impl $name {
            $($crate::rules::setting! {
                $(#[$doc])* $field: $type $(, $kind($builder, $getter) $($least..=$most else $error)?)?
            })*

            /// Checks the limits that the types of the settings don't have.
            pub(crate) const fn checked(self) -> Result<Self, $crate::SettingError> {
                $($($(if !matches!(self.$field, $least..=$most) {
                    return Err($crate::SettingError::$error(self.$field));
                })?)?)*
                Ok(self)
            }
        }

        const _: () = {
            use core::fmt;
            use $crate::rules::text::{ParseError, Setting, Settings, Value, Words, read};

            impl Settings for $name {
                const ALL: &'static [Setting<Self>] = &[$(Setting {
                    name: stringify!($field),
                    // A range in the declaration comes before the type's own.
                    accepted: [
                        $($(&[concat!("a whole number from ", $least, " to ", $most)],)?)?
                        <$type>::ACCEPTED
                    ][0],
                    differs: |one, other| one.$field != other.$field,
                    read: |settings, text, tables| {
                        settings.$field = settings.$field.read(text, tables)?;
                        Some(())
                    },
                    write: |settings, base, tables, f| settings.$field.write(base.$field, tables, f),
                }),*];

                fn is_valid(&self) -> bool {
                    self.checked().is_ok()
                }
            }

            /// Reads a preset's name, and then `name=value` for each change.
            impl core::str::FromStr for $name {
                type Err = ParseError;

                fn from_str(text: &str) -> Result<Self, ParseError> {
                    read(text, &[])
                }
            }

            /// Writes the nearest preset's name, and then `name=value` for what differs. `{:#}` gives
            /// each a line.
            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    Words::from_nearest_preset(self, &[]).fmt(f)
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{}(\"{self}\")", stringify!($name))
                }
            }
        };
    };
}

/// The `const` builder and the getter of one setting.
macro_rules! setting {
    // A setting that takes any value of its type.
    ($(#[$doc:meta])* $field:ident: $type:ty, plain($builder:ident, $getter:ident)) => {
        $(#[$doc])*
        #[must_use]
        pub const fn $builder(self, $field: $type) -> Self {
            Self { $field, ..self }
        }

        $crate::rules::setting! { get $getter for $builder: $field: $type }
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
        #[must_use]
        pub const fn $getter(&self) -> core::time::Duration {
            $crate::rules::nanos::duration(self.$field.0)
        }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty, limited($builder:ident, $getter:ident) $least:literal..=$most:literal else $error:ident) => {
        $(#[$doc])*
        ///
        /// # Errors
        #[doc = concat!("If it is not ", $least, " to ", $most, ".")]
        pub const fn $builder(self, $field: $type) -> Result<Self, $crate::SettingError> {
            match $field {
                $least..=$most => Ok(Self { $field, ..self }),
                _ => Err($crate::SettingError::$error($field)),
            }
        }

        $crate::rules::setting! { get $getter for $builder: $field: $type }
    };
    (get $getter:ident for $builder:ident: $field:ident: $type:ty) => {
        #[doc = concat!("What [`", stringify!($builder), "`](Self::", stringify!($builder), ") sets.")]
        #[inline]
        #[must_use]
        pub const fn $getter(&self) -> $type {
            self.$field
        }
    };
    // A setting with checks of its own, whose builder is written out.
    ($(#[$doc:meta])* $field:ident: $type:ty) => {};
}

/// Builders and getters for the fields of a struct that is not stored.
macro_rules! plain_settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $builder:ident, $getter:ident;)*) => {
        $($crate::rules::setting! { $(#[$doc])* $field: $type, plain($builder, $getter) })*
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

pub(crate) use {built_in, const_try, plain_settings, setting, settings};
