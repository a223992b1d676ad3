/// What a piece of an export holds.
struct ExportBatch {}
