def handle(event, context):
    return {'sent': event['email']}
