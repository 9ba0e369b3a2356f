upload_signing_key = "CANARY-upload-signing-key"
