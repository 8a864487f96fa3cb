//! The tile ids of a layer or a chunk, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value as Json;

use crate::convert::text::{Loose, as_number};

/// Never unpacks more than `count` ids and a byte, whatever the data claims.
pub fn decode(layer: &Json, data: &Json, count: usize) -> Result<Vec<u32>, String> {
    let not_an_id = |found: &dyn std::fmt::Display| format!("{found} is not a tile id");
    let ids: Vec<u32> = match (data, layer.text("encoding")) {
        (Json::Array(ids), _) => ids
            .iter()
            .map(|id| as_number(id).map(|id| id as i64 as u32).ok_or_else(|| not_an_id(id)))
            .collect::<Result<_, _>>()?,
        (Json::String(text), "csv" | "") => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            words
                .map(|word| word.parse().map_err(|_| not_an_id(&format_args!("{word:.20?}"))))
                .collect::<Result<_, _>>()?
        }
        (Json::String(text), "base64") => {
            let packed = STANDARD
                .decode(text.split_ascii_whitespace().collect::<String>())
                .map_err(|error| format!("its data is not base64: {error}"))?;
            unpack(&packed, layer.text("compression"), count * 4)?
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| u32::from_le_bytes(bytes))
                .collect()
        }
        (Json::String(_), other) => {
            return Err(format!("the encoding {other:?} is not one of csv and base64"));
        }
        _ => Vec::new(),
    };
    Ok(ids)
}

fn unpack(packed: &[u8], compression: &str, most_bytes: usize) -> Result<Vec<u8>, String> {
    let damaged =
        |error: &dyn std::fmt::Display| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        other => {
            return Err(format!("the compression {other:?} is not one of zlib, gzip and zstd"));
        }
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() > most_bytes {
        Err(format!("its data unpacks to more than its {} cells", most_bytes / 4))
    } else {
        Ok(bytes)
    }
}
