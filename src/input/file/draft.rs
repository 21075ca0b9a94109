//! The hidden file that a save writes first, and then renames.
//!
//! A draft is locked for as long as its writer lives. So one that can be locked was left by a
//! geostep that was killed, and the next save in that folder removes it.

use std::{
    fs::{self, DirEntry, File, Metadata, TryLockError},
    io::{self, ErrorKind},
    path::Path,
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".geostep-draft-";
const RANDOM_LETTERS: usize = 12;

/// An empty draft in `folder`, with the owner and the permissions of the file that it is
/// `replacing`.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes to keep"))]
pub(super) fn create(folder: &Path, replacing: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    // Nobody else may open the draft of a private file, even before its mode is set.
    #[cfg(unix)]
    if replacing.is_some() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).make_in(folder, |path| {
        let file = options.open(path)?;
        // Another geostep may have taken it for abandoned before it was locked. With this error,
        // `tempfile` tries another name.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    })?;
    // Not every user may give a file away, and not every file system has modes.
    #[cfg(unix)]
    if let Some(old) = replacing {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft.as_file(), None, Some(old.gid()));
        let _ = fchown(draft.as_file(), Some(old.uid()), None);
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    Ok(draft)
}

/// Removes this user's drafts that nobody is writing. A failure only leaves one for the next time.
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_own_draft) {
        if let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_own_draft(entry: &DirEntry) -> bool {
    let is_random = |letters: &str| {
        letters.len() == RANDOM_LETTERS && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    entry.file_name().to_string_lossy().strip_prefix(PREFIX).is_some_and(is_random)
        && entry.metadata().is_ok_and(|metadata| metadata.is_file() && is_own(&metadata))
}

#[cfg(unix)]
fn is_own(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::uid(metadata) == rustix::process::geteuid().as_raw()
}

#[cfg(not(unix))]
fn is_own(_: &Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::file::{Existing, write};

    #[test]
    fn a_save_removes_abandoned_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let in_use = create(folder.path(), None).unwrap();
        let (file, abandoned) = create(folder.path(), None).unwrap().keep().unwrap();
        file.unlock().unwrap();
        let others = [".tmpAbC123", ".geostep-draft-notes", ".geostep-draft-my notes.txt"];
        others.iter().for_each(|name| fs::write(path(name), "precious").unwrap());

        write(&path("saved"), b"new", Existing::Replace).unwrap();
        assert!(!abandoned.exists() && in_use.path().exists());
        assert!(others.iter().all(|name| path(name).exists()));
    }
}
