//! Turning a panic into the failure of one scenario or game.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, and returns the message and place of its panic without printing them. Other panics print as usual.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() {
                let place = info.location().map(|place| format!(" (at {place})")).unwrap_or_default();
                MESSAGE.set(format!("{}{place}", info.payload_as_str().unwrap_or("a panic with no message")));
            } else {
                usual(info);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|_| MESSAGE.take())
}

/// What to report of a panic that [`catch`] returned.
pub fn describe(message: &str) -> String {
    format!("the engine panicked: {message}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn returns_the_value_or_the_message() {
        assert_eq!(super::catch(|| 3), Ok(3));
        let message = super::catch(|| panic!("lost {} cards", 2)).unwrap_err();
        assert!(message.starts_with("lost 2 cards (at "), "{message}");
    }
}
