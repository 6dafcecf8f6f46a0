//! How a boat handles.
