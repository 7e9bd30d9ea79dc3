// Enums, trait objects, collections, unwinding, threads, wide integers and a future.
use std::collections::BTreeMap;
use std::future::Future;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

#[derive(Debug)]
enum Entry {
    Missing,
    Count(u32),
    Priced { each: f64, label: String },
}

trait Worth {
    fn worth(&self) -> Option<f64>;
}

impl Worth for Entry {
    fn worth(&self) -> Option<f64> {
        match self {
            Entry::Missing => None,
            Entry::Count(n) => Some(f64::from(*n).sqrt()),
            Entry::Priced { each, label } => Some(each * label.len() as f64),
        }
    }
}

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("dropped {}", self.0);
    }
}

static VISITS: AtomicU64 = AtomicU64::new(0);

async fn mix(seed: u128) -> u128 {
    std::future::ready(seed).await.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835).rotate_left(37)
}

fn main() {
    let one = std::env::args().count() as u32;
    let mut shelf = BTreeMap::new();
    shelf.insert(3, Entry::Count(80 + one));
    shelf.insert(1, Entry::Missing);
    shelf.insert(2, Entry::Priced { each: 1.25, label: "bolt".into() });
    for (place, entry) in &shelf {
        let item: &dyn Worth = std::hint::black_box(entry);
        println!("{place} {entry:?} {:?}", item.worth().map(|w| w as u8));
    }

    std::panic::set_hook(Box::new(|_| println!("panicking")));
    let outcome = std::panic::catch_unwind(|| {
        let _guard = Noisy("guard");
        u32::MAX.checked_add(one).expect("too many")
    });
    println!("{}", outcome.is_err());

    std::thread::spawn(move || VISITS.fetch_add(one.into(), Ordering::AcqRel)).join().unwrap();
    let future = std::pin::pin!(mix(VISITS.load(Ordering::Acquire).into()));
    if let Poll::Ready(value) = future.poll(&mut Context::from_waker(Waker::noop())) {
        println!("{value:x} {}", value.leading_zeros());
    }
}
