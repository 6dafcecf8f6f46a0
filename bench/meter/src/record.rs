//! The figures of a run, and their comparison with those on record.

use std::collections::BTreeMap;

use crate::Outcome;

/// How much worse than its record a figure may be.
const TOLERANCE: f64 = 0.05;

#[derive(Debug, Default, PartialEq)]
pub struct Figures(BTreeMap<String, f64>);

impl Figures {
    /// Adds a figure. Of two with one name, the larger is kept.
    pub fn add(&mut self, name: &str, value: f64) {
        let value = (value * 1e3).round() / 1e3;
        let known = self.0.entry(name.into()).or_insert(value);
        *known = known.max(value);
    }

    pub fn merge(&mut self, others: Self) {
        (others.0.iter()).for_each(|(name, &value)| self.add(name, value));
    }

    pub fn parse(json: &str) -> Outcome<Self> {
        Ok(Self(serde_json::from_str(json)?))
    }

    pub fn to_line(&self) -> String {
        format!("{{{}}}", self.fields().join(","))
    }

    pub fn to_file(&self) -> String {
        format!("{{\n  {}\n}}\n", self.fields().join(",\n  "))
    }

    fn fields(&self) -> Vec<String> {
        let field = |(name, value)| format!("\"{name}\":{value}");
        self.0.iter().map(field).collect()
    }

    /// Fails if a figure is worse than its record allows, or is missing on either side. Larger is
    /// worse, except for a speed-up, which has `_vs_` in its name.
    pub fn check(&self, record: &Self) -> Outcome {
        let mut failures = Vec::new();
        for (name, &was) in &record.0 {
            let is_worse = |now: f64| {
                if name.contains("_vs_") {
                    now * (1.0 + TOLERANCE) < was
                } else {
                    now > was * (1.0 + TOLERANCE)
                }
            };
            match self.0.get(name) {
                None => failures.push(format!("{name} was not measured")),
                Some(&now) if is_worse(now) => {
                    failures.push(format!("{name} is {now}, from {was}"))
                }
                Some(_) => {}
            }
        }
        let fresh = self.0.keys().filter(|name| !record.0.contains_key(*name));
        failures.extend(fresh.map(|name| format!("{name} has no record")));
        if failures.is_empty() {
            return Ok(());
        }
        let percent = TOLERANCE * 100.0;
        let failures = failures.join("\n  ");
        Err(format!("not within {percent}% of the record:\n  {failures}").into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(now: &str, record: &str) -> Result<(), String> {
        let [now, record] = [now, record].map(|json| Figures::parse(json).unwrap());
        now.check(&record).map_err(|error| error.to_string())
    }

    #[test]
    fn a_count_may_fall_or_grow_by_five_per_cent_and_no_more() {
        let record = r#"{"frame":1000,"allocations":0}"#;
        assert!(check(r#"{"frame":1050,"allocations":0}"#, record).is_ok());
        assert!(check(r#"{"frame":10,"allocations":0}"#, record).is_ok());
        let error = check(r#"{"frame":1051,"allocations":1}"#, record).unwrap_err();
        assert!(error.contains("frame is 1051, from 1000"), "{error}");
        assert!(error.contains("allocations is 1, from 0"), "{error}");
    }

    #[test]
    fn an_advantage_may_grow_but_not_fall() {
        assert!(check(r#"{"a_vs_b":80}"#, r#"{"a_vs_b":40}"#).is_ok());
        assert!(check(r#"{"a_vs_b":37}"#, r#"{"a_vs_b":40}"#).is_err());
    }

    #[test]
    fn a_figure_that_is_missing_on_either_side_fails() {
        assert!(check("{}", r#"{"frame":1}"#).is_err());
        assert!(check(r#"{"frame":1}"#, "{}").is_err());
    }

    #[test]
    fn the_worst_trial_gives_the_figure_and_the_record_reads_back() {
        let mut figures = Figures::default();
        [2.0, 2.71234, 1.0]
            .into_iter()
            .for_each(|value| figures.add("frame", value));
        assert_eq!(figures.to_line(), r#"{"frame":2.712}"#);
        assert_eq!(Figures::parse(&figures.to_file()).unwrap(), figures);
    }
}
