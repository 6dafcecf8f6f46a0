//! Test rigs for network play, shared by the tests and the benchmarks. The game ships without them.

mod bare_client;
mod harness;
mod load_client;
mod sim_network;

pub use bare_client::{BareClient, ClientCounts};
pub use harness::{ClientMatch, NetHarness, TestClient};
pub use load_client::LoadTestClient;
pub use sim_network::{LinkConditions, SimHost, SimNetwork, Traffic};
