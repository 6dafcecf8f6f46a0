//! How weapons, masks and sonar work.
