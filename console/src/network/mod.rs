//! The console's [`Network`]: the internet or local wireless, each started when it is first used.

mod internet;
#[allow(unsafe_code)]
mod uds;
mod wireless;

use std::net::{Ipv4Addr, SocketAddrV4};
use std::task::Poll;

use halocline::platform::Sockets;
use halocline::platform::transport::{Link, Network, WirelessHost};

use internet::Internet;
use wireless::Wireless;

/// The one radio, which serves the internet or local wireless but never both.
#[derive(Default)]
pub struct ConsoleNetwork {
    internet: Internet,
    wireless: Wireless,
}

impl ConsoleNetwork {
    fn internet(&mut self) -> Result<&mut Internet, String> {
        self.wireless.release_radio()?;
        Ok(&mut self.internet)
    }
}

impl Network for ConsoleNetwork {
    fn udp(&mut self, bind: SocketAddrV4) -> Result<(Box<dyn Link>, SocketAddrV4), String> {
        self.internet()?.udp(bind)
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddrV4, String>> {
        self.internet()?.resolve(host, port)
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        self.internet.neighbours()
    }

    fn own_address(&self) -> Option<Ipv4Addr> {
        self.internet.own_address()
    }

    fn host_wireless(&mut self, advert: &[u8]) -> Poll<Result<Box<dyn Link>, String>> {
        self.wireless.advertise(advert);
        self.wireless.host()
    }

    fn advertise_wireless(&mut self, advert: &[u8]) {
        self.wireless.advertise(advert);
    }

    fn scan_wireless(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        self.wireless.scan()
    }

    fn join_wireless(&mut self, station: WirelessHost) -> Poll<Result<Box<dyn Link>, String>> {
        self.wireless.join(station)
    }

    fn has_wireless(&self) -> bool {
        true
    }

    fn entropy(&mut self) -> [u8; 16] {
        Sockets::new().entropy()
    }
}
