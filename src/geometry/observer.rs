//! How an algorithm shows its working without being written twice.

/// Receives the events of a running algorithm.
pub(crate) trait Observer<E> {
    fn see(&mut self, event: E);
}

/// Nobody is watching: the calls compile to nothing, and the library function is what remains.
impl<E> Observer<E> for () {
    #[inline(always)]
    fn see(&mut self, _: E) {}
}

/// Records a trace.
impl<E> Observer<E> for Vec<E> {
    fn see(&mut self, event: E) {
        self.push(event);
    }
}
