//! The tile ids of a layer or a chunk, in any of Tiled's encodings.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value as Json;

use crate::convert::common::json::{LooseJson, as_number};

const BYTES_PER_ID: usize = size_of::<u32>();

/// Decodes `data` as its `layer` says. Compressed data may hold at most `count` ids.
pub fn decode(layer: &Json, data: &Json, count: usize) -> Result<Vec<u32>, String> {
    match data {
        Json::Array(ids) => ids.iter().map(id_of_number).collect(),
        Json::String(text) => match layer.text("encoding") {
            "csv" | "" => decode_csv(text),
            "base64" => decode_base64(text, layer.text("compression"), count),
            other => Err(format!("the encoding {other:?} is not one of csv and base64")),
        },
        _ => Ok(Vec::new()),
    }
}

fn id_of_number(value: &Json) -> Result<u32, String> {
    match as_number(value) {
        // The flips may have made it negative.
        Some(number) => Ok(number as i64 as u32),
        None => Err(format!("{value} is not a tile id")),
    }
}

fn decode_csv(text: &str) -> Result<Vec<u32>, String> {
    let mut ids = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // A line may end in a comma. Between two commas, nothing is an empty cell.
        for word in line.strip_suffix(',').unwrap_or(line).split(',').map(str::trim) {
            let id = if word.is_empty() { Ok(0) } else { word.parse() };
            ids.push(id.map_err(|_| format!("{word:.20?} is not a tile id"))?);
        }
    }
    Ok(ids)
}

fn decode_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let unbroken: String = text.split_ascii_whitespace().collect();
    let packed =
        STANDARD.decode(unbroken).map_err(|error| format!("its data is not base64: {error}"))?;
    let bytes = decompress(&packed, compression, count)?;
    let (ids, _) = bytes.as_chunks::<BYTES_PER_ID>();
    Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect())
}

/// Stops one byte after `count` ids, so that a small file cannot fill the memory.
fn decompress(packed: &[u8], compression: &str, count: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn Display| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => {
            return Err(format!("the compression {other:?} is not one of zlib, gzip and zstd"));
        }
    };
    let max_bytes = count * BYTES_PER_ID;
    let mut bytes = Vec::new();
    reader.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() > max_bytes {
        return Err(format!("its data unpacks to more than its {count} cells"));
    }
    Ok(bytes)
}
