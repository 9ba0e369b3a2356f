package diagnosis

// terraformErrors holds Terraform's own other errors.
func terraformErrors() []knownError {
	return []knownError{{
		pattern: `^Provider produced inconsistent result after apply`,
		title:   "The object came out differently than planned",
		cause:   "The provider made the change, and then reported other values than it had planned, or could not find the object yet.",
		remedy:  "Check that the object exists and is in the state, and import it if it is not. Write the value as the service returns it, and plan again.",
	}, {
		pattern: `^Provider (produced invalid|returned invalid result)`,
		title:   "The provider broke Terraform's rules",
		cause:   "The provider returned a plan or an object that does not fit the configuration or its own schema.",
		remedy:  "Upgrade the provider, or report it to its makers.",
	}, {
		pattern: `function returned an inconsistent result`,
		title:   "A file changed after the plan",
		cause:   "A function such as filemd5 gave another result during the apply than in the plan.",
		remedy:  "Build before planning, and give the apply the same files.",
	}, {
		pattern: `^Saved plan (is stale|does not match)`,
		title:   "The plan is out of date", isAboutTheRun: true, appliesNothing: true,
		cause:  "The state is no longer the one that the plan was made from.",
		remedy: "Plan again, and review the new plan. Approvals of changes that stay the same are carried over.",
	}, {
		pattern: `^(Inconsistent dependency lock file|Required plugins are not installed|Failed to load .* as a plan file|Invalid plan file)`,
		title:   "The plan does not fit this working folder", isAboutTheRun: true,
		cause:  "A saved plan needs the same Terraform version and the same providers that made it.",
		remedy: "Run terraform init with the plan's lock file and Terraform version, or plan again here.",
	}, {
		pattern: `^Error (acquiring|locking) (the )?state`,
		title:   "The state could not be locked", isAboutTheRun: true, appliesNothing: true,
		cause:  "Another run holds the lock, one that was killed left it behind, or the lock cannot be reached.",
		remedy: "Wait for the other run, or pass -lock-timeout. Use terraform force-unlock only once you know that no run is active.",
	}, {
		pattern: `^Error (releasing|unlocking) (the )?state`,
		title:   "The state is still locked", isAboutTheRun: true,
		cause:  "The run ended, but could not give its lock back. What it applied stays applied.",
		remedy: "Check that no run is active, and run terraform force-unlock with the lock's id.",
	}, {
		pattern: `^Can't (change|set) variables? when applying a saved plan|^Mismatch between input and plan variable value`,
		title:   "A variable differs from the plan's", isAboutTheRun: true, appliesNothing: true,
		cause:  "A saved plan keeps the variables that it was made with, and the apply was given another value.",
		remedy: "Apply without -var and -var-file, check TF_VAR_ and the .auto.tfvars files, or plan again with the new value.",
	}, {
		pattern: `^Cannot apply incomplete plan`,
		title:   "The plan errored", isAboutTheRun: true, appliesNothing: true,
		cause:  "Planning failed, and a plan that is only a part cannot be applied.",
		remedy: "Mend the error that the plan reported, and plan again.",
	}, {
		pattern: `^Error when invoking action`,
		title:   "An action failed",
		cause:   "The action that this change triggers returned an error. What was applied before it stays.",
		remedy:  "Mend the action. If the change itself was applied, a new plan does not trigger it again: run it with -invoke.",
	}, {
		pattern: `^Failed to (save|persist) state`,
		title:   "The state could not be saved", isAboutTheRun: true,
		cause:  "Objects were changed, but the backend did not take the new state. Terraform writes it to errored.tfstate where it can.",
		remedy: "Keep errored.tfstate, and run terraform state push errored.tfstate before anything else. Another apply would fork the state.",
	}, {
		pattern: `^(local-exec|remote-exec|file) provisioner error|^Error running command`,
		title:   "A provisioner failed",
		cause:   "Its command or connection failed. After a creation, the object exists but is tainted.",
		remedy:  "Mend the command. The next plan replaces a tainted object, unless you run terraform untaint on it.",
	}, {
		pattern: `^(Resource|Module output value) (pre|post)condition failed`,
		title:   "A condition failed",
		cause:   "The configuration has a condition on a value that the plan did not know, and it is not met. A postcondition undoes nothing.",
		remedy:  "Mend what the condition's message names, and plan again.",
	}, {
		pattern: `^(Instance|Resource instance) cannot be destroyed`,
		title:   "prevent_destroy forbids the change",
		cause:   "The change destroys an object whose lifecycle block forbids that.",
		remedy:  "Undo what forces the destruction, or remove prevent_destroy if it is meant.",
	}, {
		pattern: `^Cycle: `,
		title:   "The changes depend on each other in a circle", isAboutTheRun: true,
		cause:  "Terraform finds no order for them. Often create_before_destroy is set on one side of a dependency only.",
		remedy: "Break one of the references in the list, or apply the changes in two steps.",
	}, {
		pattern: `^(Plugin did not respond|The .* plugin crashed)`,
		title:   "The provider stopped",
		cause:   "Its process crashed or was killed, perhaps for want of memory. An object that it was creating may exist outside the state.",
		remedy:  "Look for a stack trace in the log, upgrade the provider, and plan again.",
	}, {
		pattern: `^(execution halted|operation canceled|Request cancelled)`,
		title:   "The apply was interrupted", isAboutTheRun: true,
		cause:  "A person or a job's time limit stopped it, or a provider died. An object that was being created may exist outside the state.",
		remedy: "Plan again to see what is left.",
	}}
}
