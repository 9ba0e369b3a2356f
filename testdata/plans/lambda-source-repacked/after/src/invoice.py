def handle(event, context):
    return event['net'] * 0.21
