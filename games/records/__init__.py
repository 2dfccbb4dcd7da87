"""The match record, read and written, and the proof of a shuffle."""

from .errors import FailedProofError, IllegalRecordError, RecordError, UnreadableRecordError
from .lines import MAX_RECORD_BYTES
from .proof import SECRET, Proof, hash_of, pack_from
from .reader import read_record
from .record import Record
from .writer import write_record

__all__ = [
    "MAX_RECORD_BYTES",
    "SECRET",
    "FailedProofError",
    "IllegalRecordError",
    "Proof",
    "Record",
    "RecordError",
    "UnreadableRecordError",
    "hash_of",
    "pack_from",
    "read_record",
    "write_record",
]
