// One JSON request on stdin, one JSON reply on stdout. Every decision is the adapter's.
import Foundation

func readRequest() throws -> Request {
    let input = FileHandle.standardInput.readDataToEndOfFile()
    let decoded: Request? = try? JSONDecoder().decode(Request.self, from: input)
    let request: Request = try need(decoded, "request")
    if request.version != protocolVersion {
        let message = "This bridge speaks version \(protocolVersion)."
        throw BridgeFailure(code: "BRIDGE_PROTOCOL_ERROR", message: message)
    }
    return request
}

func answer(_ request: Request) throws -> Reply {
    var reply = Reply()
    switch request.action {
    case "request-access":
        reply.message = requestAccess()
    case "calendars":
        reply.calendars = try CalendarStore().calendars()
    case "read":
        reply.events = try CalendarStore().read(request)
    case "search":
        reply.events = try CalendarStore().search(request)
    case "create":
        reply.events = try CalendarStore().create(request)
    case "update":
        reply.events = try CalendarStore().update(request)
    default:
        throw BridgeFailure(code: "BRIDGE_PROTOCOL_ERROR", message: "The action is unknown.")
    }
    return reply
}

func serve() throws {
    var reply = Reply()
    do {
        reply = try answer(readRequest())
    } catch let failure as BridgeFailure {
        reply.ok = false
        reply.code = failure.code
        reply.message = failure.message
    }
    let output: Data = try JSONEncoder().encode(reply)
    FileHandle.standardOutput.write(output)
}

try serve()
