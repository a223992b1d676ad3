import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension GraphSnapshot {
  /// Streams the graph in any format but CSV, which is two files.
  ///
  /// - Parameter write: Takes each stretch of UTF-8, which is valid only during the call.
  package func export(_ format: ExportFormat, _ write: (UnsafeRawBufferPointer) throws -> Void)
    throws
  {
    try withoutActuallyEscaping(write) {
      try Exporter(snapshot: stored, format: format).write(to: TextOutput($0))
    }
  }

  /// The graph as text, in any format but CSV.
  public func export(_ format: ExportFormat) throws -> String {
    let output = TextOutput()
    try Exporter(snapshot: stored, format: format).write(to: output)
    return output.text
  }

  /// What an export in this format would lose, or its reader refuse. Usually there is nothing.
  public func warnings(forExportAs format: ExportFormat) throws -> [String] {
    try exportWarnings(for: format).map(\.description)
  }

  package func exportWarnings(for format: ExportFormat) throws -> [Phrase] {
    try Exporter(snapshot: stored, format: format).warnings()
  }
}

extension CharacterStore {
  /// Writes the graph to a file, or for CSV into a folder. The result appears whole or not at all.
  public func export(_ format: ExportFormat, to url: URL) async throws {
    try await export(format, toPath: url.filePath())
  }

  /// As `export(_:to:)`, for a path that need not be UTF-8.
  package func export(_ format: ExportFormat, toPath path: String) async throws {
    try await offPool { [database] in
      if format.kind == .csv { try CSVExport.requireNoOtherTables(in: path) }
      try Exporter.write(format, from: database, toPath: path, $0)
    }
  }

  /// The graph as text, in any format but CSV, which is two files.
  public func export(_ format: ExportFormat) async throws -> String {
    try await read { try $0.export(format) }
  }

  /// Copies the database, as it is at one moment, into a single file that opens as a store.
  ///
  /// The store may be in use meanwhile. The copy appears whole or not at all.
  public func backup(to url: URL) async throws {
    let path = try url.filePath()
    try await offPool { [database] in
      try OutputFile.refuse(path, ifPartOf: database)
      try Backup(at: path).write(from: database, $0)
    }
  }

  /// Throws `.refused` if `path` is the store's file, under any name, or one that goes with it.
  package func requireApart(path: String) throws { try OutputFile.refuse(path, ifPartOf: database) }

  /// Makes a file from what `body` writes to a descriptor. It appears whole or not at all, and
  /// never in the place of the store's own.
  package func makeFile(atPath path: String, _ body: (FileDescriptor) throws -> Void) throws {
    let file = try OutputFile(path: path, sparing: database)
    try body(file.descriptor)
    try OutputFile.commit([file])
  }
}
