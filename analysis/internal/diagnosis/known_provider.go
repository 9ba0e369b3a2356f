package diagnosis

const (
	deniedTitle  = "Permission was denied"
	deniedCause  = "The identity that applies may not do this. A plan only reads, so it cannot show that."
	deniedRemedy = "Grant the action that the error names. If this apply has just granted it, wait a minute and plan again."
)

// providerErrors holds what services answer, through any provider.
func providerErrors() []knownError {
	return []knownError{{
		// A denial names the action, whose words may be those of any other error.
		pattern: `(?i)not authorized to perform|AuthorizationFailed|Permission \S+ denied|is forbidden: User`,
		title:   deniedTitle, cause: deniedCause, remedy: deniedRemedy,
	}, {
		pattern: `without setting deletion_policy`,
		title:   "deletion_policy forbids the delete",
		cause:   "The state has deletion_policy = \"PREVENT\", and a delete goes by the state, not by the new configuration.",
		remedy:  "If the deletion is meant, first apply a change that only sets deletion_policy to \"DELETE\". If not, undo what forces it.",
	}, {
		pattern: `allow_stopping_for_update`,
		title:   "The instance must be stopped for this update",
		cause:   "The provider stops a running instance only where the configuration allows it.",
		remedy:  "Set allow_stopping_for_update = true, and apply when the instance may be down.",
	}, {
		pattern: `temporary_name_for_rotation.? must be specified`,
		title:   "The node pool must be rotated for this update",
		cause:   "The provider makes this change by moving the nodes to a temporary pool, which needs a name.",
		remedy:  "Set temporary_name_for_rotation, and apply when the workloads can be drained.",
	}, {
		pattern: `(?i)size cannot be smaller|cannot be (shrunk|decreased|reduced)|Invalid storage size|can ?not be less than previous value`,
		title:   "The object cannot shrink",
		cause:   "The service only lets this size grow. It may have grown by itself since the code was written.",
		remedy:  "Write the size that the object has. For a smaller one, make a new object and copy the data.",
	}, {
		pattern: `(?i)DB(Cluster)?SnapshotAlreadyExists`,
		title:   "The snapshot's name is taken",
		cause:   "A snapshot of this name exists. For a final snapshot, that is often the one that an earlier delete left.",
		remedy:  "Delete or copy away the old snapshot, or first apply a change that only sets another final_snapshot_identifier.",
	}, {
		pattern: `(?i)deletion[ _]?protection|termination[ _]?protection|disableApiTermination|protected from deletion|Cannot delete protected|ScopeLocked`,
		title:   "The object is protected from deletion",
		cause:   "The service refuses to delete it. Terraform destroys an object as it stands, so turning the protection off in the same apply does not help.",
		remedy:  "If the deletion is meant, first apply a change that only turns the protection off, and then this one. If not, undo what forces it.",
	}, {
		pattern: `(?i)final_snapshot_identifier is required|FinalSnapshotIdentifier is required`,
		title:   "The final snapshot has no name",
		cause:   "The state says to take a final snapshot, and gives it no name. A deletion goes by the state, not by the new configuration.",
		remedy:  "First apply a change that only sets final_snapshot_identifier, and then this one.",
	}, {
		pattern: `(?i)already scheduled for deletion|QueueDeletedRecently|soft[- ]deleted|deleted but recoverable`,
		title:   "A deleted object still holds the name",
		cause:   "The service keeps the name for some time after a deletion.",
		remedy:  "Wait, choose another name, or restore the old object and import it.",
	}, {
		pattern: `(?i)already ?exists|\w\.Duplicate\b|Duplicate\w+Name|AlreadyOwnedByYou|cannot re-use a name`,
		title:   "The name is taken",
		cause: "An object with this name or content exists. It may be the old object of a replacement that creates first, " +
			"one that this plan destroys under another address, or one that is not in the state.",
		remedy: "For a replacement, give the new object another name, as name_prefix does. For a rename, add a moved block, " +
			"or plan again if the old object has gone by now. Otherwise import it.",
	}, {
		pattern: `(?i)BucketNotEmpty|RepositoryNotEmpty|HostedZoneNotEmpty|without .?force_destroy|still contains Resources`,
		title:   "The object is not empty",
		cause:   "The service deletes it only once it is empty.",
		remedy:  "If its contents may go, empty it, or first apply a change that only allows that, such as force_destroy. If not, undo what forces the deletion.",
	}, {
		pattern: `(?i)DependencyViolation|DeleteConflict|ResourceInUse|resourceInUseByAnotherResource|InUse\w+CannotBeDeleted|PublicIPAddressCannotBeDeleted|is already being used by|InvalidDB\w+GroupState`,
		title:   "The object is still in use",
		cause:   "Something depends on it: an object outside this state, one that Terraform changes later, or an operation that is still running.",
		remedy:  "Detach or remove what uses it. For a replacement, create_before_destroy moves its users over first.",
	}, {
		pattern: `(?i)ExpiredToken|token .*(is|has) expired|InvalidClientTokenId|No valid credential sources|invalid_grant|could not find default credentials`,
		title:   "The credentials are missing or have expired",
		cause:   "The provider could not sign in. A saved plan keeps the variables that it was made with, short-lived tokens too.",
		remedy:  "Sign in again, and plan again. Give providers their credentials through the environment.",
	}, {
		pattern: `(?i)AccessDenied|UnauthorizedOperation|PERMISSION_DENIED`,
		title:   deniedTitle, cause: deniedCause, remedy: deniedRemedy,
	}, {
		pattern: `(?i)Throttling|RequestLimitExceeded|Rate ?(limit ?)?exceeded|TooManyRequests`,
		title:   "The service throttled the apply",
		cause:   "There were too many requests in a short time.",
		remedy:  "Plan and apply again, with a lower -parallelism.",
	}, {
		pattern: `(?i)LimitExceeded|Quota\w*Exceeded|quota .*exceeded|exceeded quota|Insufficient\w*Capacity|RESOURCE_POOL_EXHAUSTED`,
		title:   "A quota or the service's capacity is used up",
		cause:   "There is no room for this object. A replacement that creates first needs room for two.",
		remedy:  "Raise the quota, free some of it, or choose another size or zone.",
	}, {
		pattern: `(?i)timeout while waiting|timed out waiting|context deadline exceeded`,
		title:   "The provider gave up waiting",
		cause:   "The operation did not finish in time, and may still be running. An object that was being created is left tainted.",
		remedy:  "Look at the object's status. If it is only slow, raise the resource's timeouts, and run terraform untaint to keep it.",
	}}
}
