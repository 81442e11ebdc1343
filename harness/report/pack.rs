//! Data that the page unpacks when it is needed.

use std::io::{BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use crate::error::Result;

/// JSON, gzipped and in Base64.
#[derive(Serialize)]
pub(crate) struct Pack(String);

impl Pack {
    pub(super) fn of(value: &impl Serialize) -> Result<Self> {
        let mut json = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        serde_json::to_writer(&mut json as &mut dyn Write, value)?;
        Ok(Self(BASE64_STANDARD.encode(json.into_inner()?.finish()?)))
    }
}
