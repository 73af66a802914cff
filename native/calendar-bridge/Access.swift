import EventKit
import Foundation

/// Written once before the semaphore is signalled, and read only after it.
private final class AccessAnswer: @unchecked Sendable {
    var errorMessage: String? = nil
}

/// Shows the system's prompt, if macOS is willing to, and waits until it is answered.
/// Returns EventKit's error, if there is one, which may tell why no prompt appeared.
func requestAccess() -> String? {
    let outcome = AccessAnswer()
    let store = EKEventStore()
    let answered = DispatchSemaphore(value: 0)
    store.requestFullAccessToEvents { _, error in
        outcome.errorMessage = error?.localizedDescription
        answered.signal()
    }
    withExtendedLifetime(store) {
        // The answer may come on any queue, so the main one has to keep running.
        while answered.wait(timeout: DispatchTime.now() + 0.05) == .timedOut {
            RunLoop.current.run(until: Date(timeIntervalSinceNow: 0.05))
        }
    }
    return outcome.errorMessage
}

/// Without full access EventKit answers every search with nothing, which would read as absence.
func requireFullAccess() throws {
    let code: String
    switch EKEventStore.authorizationStatus(for: .event) {
    case .fullAccess:
        return
    case .notDetermined:
        code = "PERMISSION_NOT_DETERMINED"
    case .restricted:
        code = "PERMISSION_RESTRICTED"
    case .writeOnly:
        code = "FULL_ACCESS_REQUIRED"
    default:
        code = "PERMISSION_DENIED"
    }
    throw BridgeFailure(code: code, message: "Full access to calendars has not been granted.")
}
