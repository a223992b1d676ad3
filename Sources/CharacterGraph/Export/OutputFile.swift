import CharacterGraphSupport

/// Where an export goes: a file that appears whole or not at all, or a device or a pipe.
///
/// Open and commit it outside any transaction, since for a pipe both wait for its reader.
final class OutputFile {
  let descriptor: FileDescriptor
  let output: TextOutput
  private let name: String
  private let outlet: Outlet
  /// Nil for what is written directly.
  private let pending: PendingFile?

  init(path: String, sparing database: any Database) throws {
    guard !path.isEmpty, !path.utf8.contains(0) else {
      throw GraphError(.invalidArgument, "\(Wording.quoted(path)) is not a path for a file")
    }
    try Self.refuse(path, ifPartOf: database)
    try Self.refuseOtherDatabase(at: path)
    (descriptor, pending) = try Self.writing(path) {
      // The shell may be appending to that file, and has not asked for it to be replaced.
      if let inherited = FileDescriptor(named: path) { return (try inherited.duplicated(), nil) }
      if FileStatus(path: path)?.isRegular == false { return (try .forWriting(path), nil) }
      let pending = try PendingFile(at: path, limit: database.file?.status)
      return (pending.descriptor, pending)
    }
    name = path
    outlet = Outlet(descriptor)
    output = TextOutput { [outlet] bytes in try Self.writing(path) { try outlet.write(bytes) } }
  }

  deinit { if pending == nil { descriptor.closeFile() } }

  /// Throws if `path` is the database, under any name, or one of the files that go with it.
  static func refuse(_ path: String, ifPartOf database: any Database) throws {
    guard database.file?.includes(path) == true else { return }
    throw GraphError(
      .refused, "\(path) is the database itself",
      advice: "Choose another path for \(.destination).")
  }

  /// Throws if `path` is any SQLite database, or a journal or a log beside one.
  private static func refuseOtherDatabase(at path: String) throws {
    let signature = "SQLite format 3\0".utf8
    let databases = ["", "-wal", "-journal"].filter(path.hasSuffix).map {
      String(path.dropLast($0.count))
    }
    guard
      databases.contains(where: {
        FileDescriptor.start(ofFile: $0, count: signature.count).elementsEqual(signature)
      })
    else { return }
    throw GraphError(
      .refused, "\(path) belongs to another database",
      advice: "Choose another path for \(.destination).")
  }

  /// Puts the files in place, once every one of them is on the disk.
  static func commit(_ files: [OutputFile], _ cancellation: Cancellation = Cancellation()) throws {
    for file in files {
      try file.output.flush()
      try writing(file.name) {
        try file.outlet.drain(cancellation)
        try file.pending?.finish()
      }
    }
    try cancellation.check()
    for file in files { try writing(file.name) { try file.pending?.moveIntoPlace() } }
  }

  /// Runs `body` with the folder there. One that had to be made goes again if `body` throws.
  static func inFolder(_ path: String, _ body: () throws -> Void) throws {
    guard FileStatus(path: path)?.isFolder != true else { return try body() }
    do {
      try FileSystem.makeFolder(path)
    } catch {
      throw GraphError(cannot: "make the folder", path, because: error)
    }
    do {
      try body()
      FileSystem.synchronizeFolder(around: FilePaths.absolute(path))
    } catch {
      FileSystem.removeFolder(path)
      throw error
    }
  }

  private static func writing<Result>(_ path: String, _ body: () throws -> Result) throws -> Result
  {
    do {
      return try body()
    } catch let error as SystemError {
      throw GraphError(cannot: "write", path, because: error)
    }
  }
}
